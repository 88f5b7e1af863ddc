#include "tiles.h"

kernel void clahe_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 size, int2 tiles, float2 inverse_tile) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    float2 position = (float2)(x, y) * inverse_tile - 0.5f, cell = floor(position), weight = position - cell;
    uint4 entries = entries_around(CLC_PASS(lut), tiles, convert_int2(cell), CLC_ROW(const CLC_PIXEL, src, y)[x]);
    CLC_ROW(CLC_PIXEL, dst, y)[x] = CLC_JOIN(convert_, CLC_PIXEL, _sat_rte)(interpolate(convert_float4(entries), weight.x, weight.y));
}
