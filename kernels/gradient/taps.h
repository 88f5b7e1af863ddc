// The Sobel passes, in the defined order. Each takes CLC_TAPS values. CLC_APERTURE is 0 for Scharr.
#pragma once
#include "border.h"

#define CLC_RADIUS (CLC_APERTURE ? CLC_APERTURE / 2 : 1)
#define CLC_TAPS (2 * CLC_RADIUS + 1)

CLC_INLINE float smooth(const float *v) {
#if CLC_APERTURE == 0
    return 10 * v[1] + 3 * (v[2] + v[0]);
#elif CLC_APERTURE == 3 && !CLC_FLOAT_SRC && defined CLC_LONG_GPU_STRIPS
    return fma(2.0f, v[1], v[2] + v[0]); // exact for bytes, so fusing changes nothing
#elif CLC_APERTURE == 3
    return 2 * v[1] + (v[2] + v[0]);
#elif CLC_APERTURE == 5
    return 6 * v[2] + 4 * (v[3] + v[1]) + (v[4] + v[0]);
#else
    return 20 * v[3] + 15 * (v[4] + v[2]) + 6 * (v[5] + v[1]) + (v[6] + v[0]);
#endif
}

CLC_INLINE float derive(const float *v) {
#if CLC_APERTURE == 5
    return 2 * (v[3] - v[1]) + (v[4] - v[0]);
#elif CLC_APERTURE == 7
    return 5 * (v[4] - v[2]) + 4 * (v[5] - v[1]) + (v[6] - v[0]);
#else
    return v[2] - v[0];
#endif
}

// The derivative and the smoothing along a row. Bytes are exact in any order, so they take the shorter one.
CLC_INLINE float2 row_pass(const float *v) {
#if CLC_APERTURE == 7 && CLC_FLOAT_SRC
    return (float2)(-v[0] + -4 * v[1] + -5 * v[2] + 5 * v[4] + 4 * v[5] + v[6],
                    v[0] + 6 * v[1] + 15 * v[2] + 20 * v[3] + 15 * v[4] + 6 * v[5] + v[6]);
#else
    return (float2)(derive(v), smooth(v));
#endif
}

// dx and dy from the row passes of CLC_TAPS rows.
CLC_INLINE float2 column_pass(const float2 *rows, float scale) {
    float derived[CLC_TAPS], smoothed[CLC_TAPS];
    #pragma unroll
    for (int j = 0; j < CLC_TAPS; j++) derived[j] = rows[j].x, smoothed[j] = rows[j].y;
    return (float2)(smooth(derived), derive(smoothed)) * scale;
}

// The pixel at a column and row that have been through the border map.
CLC_INLINE float pixel_at(CLC_INPUT(src), int x, int y) {
    return x == CLC_OUTSIDE || y == CLC_OUTSIDE ? 0 : CLC_ROW(const CLC_SRC, src, y)[x];
}

CLC_INLINE float2 gradient_at(CLC_SOURCE, int x, int y, float scale) {
    int columns[CLC_TAPS];
    for (int i = 0; i < CLC_TAPS; i++) columns[i] = map_x(x - CLC_RADIUS + i);
    float2 rows[CLC_TAPS];
    for (int j = 0; j < CLC_TAPS; j++) {
        int row = map_y(y - CLC_RADIUS + j);
        float pixels[CLC_TAPS];
        for (int i = 0; i < CLC_TAPS; i++) pixels[i] = pixel_at(CLC_PASS(src), columns[i], row);
        rows[j] = row_pass(pixels);
    }
    return column_pass(rows, scale);
}
