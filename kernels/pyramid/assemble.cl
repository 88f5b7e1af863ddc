// The whole output in one launch, on buffers. An item makes one texel in each of CLC_ROWS rows.
#include "texels.h"

// The output's texels from `_place.x` up to `_place.y` are the part's from `_t` on.
#define CLC_PART(part) CLC_PLANE(part), int part##_t, int2 part##_place

kernel void pyr_assemble(CLC_PART(left), CLC_PART(window), CLC_PART(right), CLC_TARGET(out)) {
    int t = get_global_id(0), top = get_global_id(1) * CLC_ROWS;
    // A window that was scaled is there already, and its place is empty.
    if (8 * t >= out_size.x || (t >= window_place.y && t < right_place.x)) return;
    bool is_margin = t < left_place.x || t >= right_place.y;
#define CLC_OWN(what) (t < left_place.y ? left##what : t < window_place.y ? window##what : right##what)
    global const uchar *src = t < left_place.y ? left : t < window_place.y ? window : right;
    int2 src_size = CLC_OWN(_size);
    int src_t = CLC_OWN(_t) + t - CLC_OWN(_place.x);

    uint2 texels[CLC_ROWS];
    #pragma unroll
    for (int r = 0; r < CLC_ROWS; r++) texels[r] = is_margin ? (uint2)0 : CLC_TEXEL(const uint2, src, src_t, min(top + r, out_size.y - 1));
    #pragma unroll
    for (int r = 0; r < CLC_ROWS; r++)
        if (top + r < out_size.y) CLC_TEXEL(uint2, out, t, top + r) = texels[r];
}
