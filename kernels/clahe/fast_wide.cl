// For u16 on a CPU. The kernels of plain.cl make the tables.
#include "tiles.h"
#include "rounding.h"

// An item counts a whole tile, which needs no atomics.
kernel void clahe_wide_count(CLC_TILES, global int *restrict histogram) {
    int2 place = (int2)(get_global_id(0), get_global_id(1)), first = place * tile, end = first + tile;
    global int *bins = histogram + (place.y * tiles.x + place.x) * CLC_BINS;
    for (int y = first.y; y < end.y; y++) {
        global const ushort *row = CLC_ROW(const ushort, src, map_padding(y, readable.y));
        for (int x = first.x; x < end.x; x++) bins[row[map_padding(x, readable.x)]]++;
    }
}

// An item makes CLC_COLUMNS pixels of a row.
kernel void clahe_wide_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 size, int2 tiles, float2 inverse_tile) {
    int left = get_global_id(0) * CLC_COLUMNS, y = get_global_id(1);
    if (y >= size.y) return;
    for (int x = left; x < min(left + CLC_COLUMNS, size.x); x++) {
        float2 position = (float2)(x, y) * inverse_tile - 0.5f;
        // No position is below -0.5, so only a negative one truncates to another cell than its floor.
        int2 cell = (int2)(position.x < 0 ? -1 : (int)position.x, position.y < 0 ? -1 : (int)position.y);
        float2 weight = position - convert_float2(cell);
        int4 entries = as_int4(entries_around(CLC_PASS(lut), tiles, cell, CLC_ROW(const ushort, src, y)[x]));
        CLC_ROW(ushort, dst, y)[x] = nearest_pixel(interpolate(convert_float4(entries), weight.x, weight.y));
    }
}
