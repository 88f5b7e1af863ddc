// The stages that need no filter. `extent` counts the texels and rows to make; `_t` offsets count texels.
#include "mix.h"
#ifdef CLC_ROWS
#include "sides.h"
#endif

CLC_INLINE float8 down_column(CLC_PLANE(src), int t, int y) {
    return load_floats(src, t, y - 2) * 0.152f + load_floats(src, t, y - 1) * 0.222f + load_floats(src, t, y) * 0.252f +
           load_floats(src, t, y + 1) * 0.222f + load_floats(src, t, y + 2) * 0.152f;
}

CLC_INLINE uchar4 reduced(CLC_PLANE(src), int t, int y, int channels) {
    float columns[24];
    #pragma unroll
    for (int i = 0; i < 3; i++) vstore8(down_column(CLC_PASS_PLANE(src), t + i - 1, 2 * y), i, columns);
    float sums[4];
    #pragma unroll
    for (int k = 0; k < 4; k++) {
        const float *v = columns + 8 + 2 * k - k % CLC_CHANNELS;
        sums[k] = v[0] * 0.252f + v[-CLC_CHANNELS] * 0.222f + v[-2 * CLC_CHANNELS] * 0.152f + v[CLC_CHANNELS] * 0.222f + v[2 * CLC_CHANNELS] * 0.152f;
    }
    float4 four = vload4(0, sums);
    return rounded(four.xyzwxyzw).lo;
}

kernel void pyr_down(CLC_PLANE(src), int src_t, CLC_TARGET(out), int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_half_texel(out, t, y, reduced(CLC_PASS_PLANE(src), src_t + t, y, channels));
}

#ifdef CLC_ROWS
kernel void pyr_down_both(CLC_PLANE(a), int a_t, CLC_TARGET(out_a), CLC_PLANE(b), int b_t, CLC_TARGET(out_b), int channels,
                          int2 extent, CLC_SIDE_WORK) {
    CLC_EACH_TEXEL_OR_COPY(extent);
    store_half_texel(out_a, t, y, reduced(CLC_PASS_PLANE(a), a_t + t, y, channels));
    store_half_texel(out_b, t, y, reduced(CLC_PASS_PLANE(b), b_t + t, y, channels));
}
#endif

kernel void pyr_blend(CLC_PLANE(a), CLC_PLANE(b), global const float *restrict mask, CLC_TARGET(out), int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, t, y, mixed(load_floats(a, t, y), load_floats(b, t, y), column_weights(mask, t, channels)));
}

kernel void seam_blend(CLC_PLANE(a), CLC_PLANE(b), CLC_PLANE(mask), global const float *restrict shares, CLC_TARGET(out), int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    float8 weights = seam_weights(CLC_PASS_PLANE(mask), shares, t, y, channels);
    store_texel(out, t, y, mixed(load_floats(a, t, y), load_floats(b, t, y), weights));
}

kernel void pyr_copy(CLC_PLANE(src), int src_t, CLC_TARGET(out), int out_t, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, load_texel(src, src_t + t, y));
}

kernel void pyr_clear(CLC_TARGET(out), int out_t, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, (uchar8)0);
}

// Gives each UV pixel four bytes, for devices that cannot filter CL_RG. `extent` counts pixels.
kernel void pyr_widen(CLC_PLANE(src), global uchar4 *restrict out, int2 extent) {
    CLC_EACH_TEXEL(extent);
    out[y * extent.x + t] = (uchar4)(load_half_plane_byte(src, 2 * t, y), load_half_plane_byte(src, 2 * t + 1, y), 0, 0);
}
