// What all CLAHE kernels agree on. `tile` is a tile's size, `tiles` their number, `readable` the domain's size.
#pragma once
#include "border.h"

#define CLC_TILES CLC_INPUT(src), int2 readable, int2 tile, int2 tiles

// With the border known, little code is left, and a call to `map_outside` would slow PoCL's loop over the items.
CLC_INLINE int map_padding(int i, int length) {
    return i < length ? i : fold_index(i, 0, length, CLC_BORDER_REFLECT101);
}

CLC_INLINE int padded_pixel(CLC_INPUT(src), int2 readable, int x, int y) {
    return CLC_ROW(const CLC_PIXEL, src, map_padding(y, readable.y))[map_padding(x, readable.x)];
}

// How much of the clipped `excess` the bins up to and including `bin` get back.
CLC_INLINE int returned_up_to(int bin, int excess) {
    int residual = excess % CLC_BINS;
    int extra = residual ? min(residual, bin / (CLC_BINS / residual) + 1) : 0;
    return excess / CLC_BINS * (bin + 1) + extra;
}

// `kept` is the sum of the clipped bins up to and including `bin`.
CLC_INLINE CLC_PIXEL table_entry(int bin, int kept, int excess, float scale) {
    return CLC_JOIN(convert_, CLC_PIXEL, _sat_rte)(convert_float(kept + returned_up_to(bin, excess)) * scale);
}

// `entries` holds the upper left, upper right, lower left and lower right tile's.
CLC_INLINE float interpolate(float4 entries, float wx, float wy) {
    float ux = 1 - wx, uy = 1 - wy;
    return (entries.x * ux + entries.y * wx) * uy + (entries.z * ux + entries.w * wx) * wy;
}

// The four tiles' entries for `value`, where `cell` is the upper left tile before clamping.
CLC_INLINE uint4 entries_around(CLC_INPUT(lut), int2 tiles, int2 cell, int value) {
    int2 first = clamp(cell, (int2)0, tiles - 1), second = min(cell + 1, tiles - 1);
    return (uint4)(CLC_ROW(const CLC_PIXEL, lut, first.y * tiles.x + first.x)[value],
                   CLC_ROW(const CLC_PIXEL, lut, first.y * tiles.x + second.x)[value],
                   CLC_ROW(const CLC_PIXEL, lut, second.y * tiles.x + first.x)[value],
                   CLC_ROW(const CLC_PIXEL, lut, second.y * tiles.x + second.x)[value]);
}
