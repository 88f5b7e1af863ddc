// The stages that need no filter. `extent` counts the texels and rows to make; `_t` offsets count texels.
#include "mix.h"

CLC_INLINE float8 down_column(CLC_PLANE(src), int t, int y) {
    return load_floats(src, t, y - 2) * 0.152f + load_floats(src, t, y - 1) * 0.222f + load_floats(src, t, y) * 0.252f +
           load_floats(src, t, y + 1) * 0.222f + load_floats(src, t, y + 2) * 0.152f;
}

kernel void pyr_down(CLC_PLANE(src), int src_t, CLC_TARGET(out), int2 extent) {
    CLC_EACH_TEXEL(extent);
    float columns[24];
    #pragma unroll
    for (int i = 0; i < 3; i++) vstore8(down_column(CLC_PASS_PLANE(src), src_t + t + i - 1, 2 * y), i, columns);
    float sums[4];
    #pragma unroll
    for (int k = 0; k < 4; k++) {
        const float *v = columns + 8 + 2 * k - k % CLC_CHANNELS;
        sums[k] = v[0] * 0.252f + v[-CLC_CHANNELS] * 0.222f + v[-2 * CLC_CHANNELS] * 0.152f + v[CLC_CHANNELS] * 0.222f + v[2 * CLC_CHANNELS] * 0.152f;
    }
    float4 four = vload4(0, sums);
    store_half_texel(out, t, y, rounded(four.xyzwxyzw).lo);
}

kernel void pyr_blend(CLC_PLANE(a), CLC_PLANE(b), global const float *restrict mask, CLC_TARGET(out), int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, t, y, mixed(load_floats(a, t, y), load_floats(b, t, y), column_weights(mask, t)));
}

// `shares` holds i / 255, because a device may divide less exactly.
kernel void seam_blend(CLC_PLANE(a), CLC_PLANE(b), CLC_PLANE(mask), global const float *restrict shares, CLC_TARGET(out), int2 extent) {
    CLC_EACH_TEXEL(extent);
    uchar8 m = load_texel(mask, t, y);
    float8 weights = (float8)(shares[m.s0], shares[m.s1], shares[m.s2], shares[m.s3], shares[m.s4], shares[m.s5], shares[m.s6], shares[m.s7]);
#if CLC_CHANNELS == 2
    weights = ((weights.even + weights.odd) * 0.5f).xxyyzzww;
#endif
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
