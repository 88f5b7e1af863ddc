// Filtering: by the device's sampler with CLC_SAMPLER, else by the reference's formula.
#include "mix.h"

// The host makes the quotients: each texel's first coordinate, the step between pixels, and each row's coordinate.
#define CLC_GRID global const float *restrict grid_s, float step, global const float *restrict grid_t
#define CLC_RESAMPLED(plane) resampled(CLC_PASS_PLANE(plane), grid_s[t], step, grid_t[y], channels)

#if CLC_SAMPLER

constant sampler_t clc_linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

CLC_INLINE float2 filtered(CLC_PLANE(plane), float s, float t, int channels) {
    return read_imagef(plane, clc_linear, (float2)(s, t)).xy;
}

#else

CLC_INLINE float2 filtered(CLC_PLANE(plane), float s, float t, int channels) {
    float2 size = (float2)(plane_size.x / CLC_CHANNELS, plane_size.y);
    float2 position = (float2)(s, t) * size - 0.5f, corner = floor(position);
    float a = position.x - corner.x, b = position.y - corner.y;
    int2 first = convert_int2(fmin(fmax(corner, 0.0f), size - 1)), second = convert_int2(fmin(fmax(corner + 1, 0.0f), size - 1));
    float values[2] = {0};
    #pragma unroll
    for (int c = 0; c < 2; c++) {
        if (c == CLC_CHANNELS) break;
        int left = first.x * CLC_CHANNELS + c, right = second.x * CLC_CHANNELS + c;
        float4 around = (float4)(load_half_plane_byte(plane, left, first.y), load_half_plane_byte(plane, right, first.y),
                                 load_half_plane_byte(plane, left, second.y), load_half_plane_byte(plane, right, second.y)) * 0x1.010102p-8f;
        values[c] = ((1 - a) * (1 - b)) * around.x + (a * (1 - b)) * around.y + ((1 - a) * b) * around.z + (a * b) * around.w;
    }
    return vload2(0, values);
}

#endif

CLC_INLINE float8 resampled(CLC_PLANE(plane), float s, float step, float t, int channels) {
    float values[8];
    CLC_UNROLL_ROWS
    for (int k = 0; k < 8; k += CLC_CHANNELS, s += step) {
        float2 pixel = filtered(CLC_PASS_PLANE(plane), s, t, channels);
        values[k] = pixel.x;
        if (CLC_CHANNELS == 2) values[k + 1] = pixel.y;
    }
    return vload8(0, values);
}

CLC_INLINE uchar8 band(float8 fine, float8 coarse) {
    return rounded((fine - coarse * 256) * 0.5f + 128);
}

CLC_INLINE uchar8 rebuilt(float8 coarse, float8 lap) {
    return truncated(coarse * 256 + ((lap - 128) * 2 + 0.5f));
}
