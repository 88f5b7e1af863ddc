// For u16, whose bins do not fit in local memory. The kernels of plain.cl make the tables.
#include "tiles.h"
#include "rounding.h"

// A tile is cut into `parts`, and an item counts one part of `part` pixels. On a CPU that is the whole tile, which
// needs no atomics.
kernel void clahe_wide_count(CLC_TILES, int2 parts, int2 part, global int *restrict histogram) {
    int2 item = (int2)(get_global_id(0), get_global_id(1)), place = item / parts;
    if (place.x >= tiles.x || place.y >= tiles.y) return;
    int2 first = place * tile + (item - place * parts) * part, end = min(first + part, (place + 1) * tile);
    global int *bins = histogram + (place.y * tiles.x + place.x) * CLC_BINS;
    for (int y = first.y; y < end.y; y++) {
        global const ushort *row = CLC_ROW(const ushort, src, map_padding(y, readable.y));
        for (int x = first.x; x < end.x; x++) {
#if CLC_ALONE
            bins[row[map_padding(x, readable.x)]]++;
#else
            atomic_inc(bins + row[map_padding(x, readable.x)]);
#endif
        }
    }
}

// An item makes CLC_COLUMNS by CLC_ROWS pixels.
kernel void clahe_wide_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 size, int2 tiles, float2 inverse_tile) {
    int left = get_global_id(0) * CLC_COLUMNS, top = get_global_id(1) * CLC_ROWS;
    if (top >= size.y) return;
    for (int x = left; x < min(left + CLC_COLUMNS, size.x); x++) {
        ushort results[CLC_ROWS];
        #pragma unroll
        for (int r = 0; r < CLC_ROWS; r++) {
            int y = min(top + r, size.y - 1);
            float2 position = (float2)(x, y) * inverse_tile - 0.5f;
            // No position is below -0.5, so only a negative one truncates to another cell than its floor.
            int2 cell = (int2)(position.x < 0 ? -1 : (int)position.x, position.y < 0 ? -1 : (int)position.y);
            float2 weight = position - convert_float2(cell);
            int4 entries = as_int4(entries_around(CLC_PASS(lut), tiles, cell, CLC_ROW(const ushort, src, y)[x]));
            results[r] = nearest_pixel(interpolate(convert_float4(entries), weight.x, weight.y));
        }
        #pragma unroll
        for (int r = 0; r < CLC_ROWS; r++)
            if (top + r < size.y) CLC_ROW(ushort, dst, top + r)[x] = results[r];
    }
}
