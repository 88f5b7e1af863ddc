// The stages that filter: by the device's sampler with CLC_SAMPLER, else by the reference's formula.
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

kernel void pyr_laplacian(CLC_PLANE(coarse), CLC_GRID, CLC_PLANE(fine), int fine_t, CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, band(load_floats(fine, fine_t + t, y), CLC_RESAMPLED(coarse)));
}

kernel void pyr_reconstruct(CLC_PLANE(coarse), CLC_GRID, CLC_PLANE(lap), CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, rebuilt(CLC_RESAMPLED(coarse), load_floats(lap, t, y)));
}

// pyr_scale with a gain of 255 and a bias of 0.5, and `dump_resize` with 256 and 0.
kernel void pyr_scale(CLC_PLANE(src), CLC_GRID, float gain, float bias, CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, truncated(CLC_RESAMPLED(src) * gain + bias));
}

#if CLC_BUFFERS
// Both pictures' bands, their blend and its reconstruction in one launch. The three coarse planes have one size, so
// the compiler works out each position once.
#define CLC_LEVEL_SOURCES                                                                             \
    CLC_PLANE(coarse), CLC_GRID, global const uchar *restrict coarse_a, global const uchar *restrict coarse_b, \
    CLC_PLANE(fine_a), int a_t, CLC_PLANE(fine_b), int b_t
#define CLC_LEVEL_RESULTS CLC_TARGET(band_a), CLC_TARGET(band_b), CLC_TARGET(blend), CLC_TARGET(out), int out_t, int channels, int2 extent
#define CLC_MAKE_LEVEL(weights)                                                 \
    CLC_EACH_TEXEL(extent);                                                     \
    int2 coarse_a_size = coarse_size, coarse_b_size = coarse_size;              \
    uchar8 a = band(load_floats(fine_a, a_t + t, y), CLC_RESAMPLED(coarse_a));  \
    uchar8 b = band(load_floats(fine_b, b_t + t, y), CLC_RESAMPLED(coarse_b));  \
    uchar8 both = mixed(convert_float8(a), convert_float8(b), weights);         \
    uchar8 result = rebuilt(CLC_RESAMPLED(coarse), convert_float8(both));       \
    store_texel(band_a, t, y, a);                                               \
    store_texel(band_b, t, y, b);                                               \
    store_texel(blend, t, y, both);                                             \
    store_texel(out, out_t + t, y, result)

kernel void pyr_level(CLC_LEVEL_SOURCES, global const float *restrict mask, CLC_LEVEL_RESULTS) {
    CLC_MAKE_LEVEL(column_weights(mask, t, channels));
}

kernel void pyr_seam_level(CLC_LEVEL_SOURCES, CLC_PLANE(mask), global const float *restrict shares, CLC_LEVEL_RESULTS) {
    CLC_MAKE_LEVEL(seam_weights(CLC_PASS_PLANE(mask), shares, t, y, channels));
}
#endif
