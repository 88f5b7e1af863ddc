// All of the output but its window, on buffers: the two sides that are copied, and the margins that are cleared.
//
// Copying waits for memory and the pyramid for arithmetic, so a GPU does both in little more than the time of one.
// Each launch of the pyramid therefore copies some rows of the sides too.
#include "texels.h"

// The output's texels from `_place.x` up to `_place.y` are the side's from `_t` on.
#define CLC_SIDE(side) CLC_PLANE(side), int side##_t, int2 side##_place
#define CLC_PASS_SIDE(side) CLC_PASS_PLANE(side), side##_t, side##_place
#define CLC_SIDES CLC_SIDE(left), CLC_SIDE(right), CLC_TARGET(panorama)
#define CLC_PASS_SIDES CLC_PASS_SIDE(left), CLC_PASS_SIDE(right), CLC_PASS_PLANE(panorama)

// Makes one texel in each of CLC_ROWS rows from `top` on, but not past `bottom`. `column` counts the texels that lie outside the window.
CLC_INLINE void copy_sides(CLC_SIDES, int column, int top, int bottom) {
    bool is_left = column < left_place.y;
    int t = is_left ? column : column - left_place.y + right_place.x;
    if (8 * t >= panorama_size.x || top >= bottom) return;
    bool is_margin = t < left_place.x || t >= right_place.y;
    global const uchar *src = is_left ? left : right;
    int2 src_size = is_left ? left_size : right_size;
    int src_t = t + (is_left ? left_t - left_place.x : right_t - right_place.x);

    uint2 texels[CLC_ROWS];
    #pragma unroll
    for (int r = 0; r < CLC_ROWS; r++) texels[r] = is_margin ? (uint2)0 : CLC_TEXEL(const uint2, src, src_t, min(top + r, bottom - 1));
    #pragma unroll
    for (int r = 0; r < CLC_ROWS; r++)
        if (top + r < bottom) CLC_TEXEL(uint2, panorama, t, top + r) = texels[r];
}

#define CLC_SIDE_WORK CLC_SIDES, int2 side_rows, int texel_items

// As CLC_EACH_TEXEL, for the first `texel_items` in each row of items. The others copy `side_rows`, and leave.
#define CLC_EACH_TEXEL_OR_COPY(extent)                                                                \
    int column = get_global_id(0), row = get_global_id(1);                                            \
    if (column >= texel_items) {                                                                      \
        copy_sides(CLC_PASS_SIDES, column - texel_items, side_rows.x + row * CLC_ROWS, side_rows.y); \
        return;                                                                                       \
    }                                                                                                 \
    int texel = row * texel_items + column, t = texel % (extent).x, y = texel / (extent).x;           \
    if (y >= (extent).y) return
