// For u16 on a GPU. Cameras give 10 or 12 bits, so the lowest CLC_LOW_BINS values have their bins and entries in local
// memory. Higher values use global memory. The kernels of plain.cl make the tables.
#include "tiles.h"
#include "rounding.h"

// A group counts one strip of `strip_rows` rows of a tile. An item loads CLC_ROWS pixels before it counts them.
kernel void clahe_low_count(CLC_TILES, int strips, int strip_rows, global int *histogram) {
    local int low_bins[CLC_LOW_BINS];
    int item = get_local_id(1) * get_local_size(0) + get_local_id(0), items = get_local_size(0) * get_local_size(1);
    int tile_x = get_group_id(0), tile_y = get_group_id(1) / strips, strip = get_group_id(1) % strips;
    int top = tile_y * tile.y + strip * strip_rows, bottom = min(top + strip_rows, (tile_y + 1) * tile.y);
    global int *bins = histogram + (tile_y * tiles.x + tile_x) * CLC_BINS;
    for (int bin = item; bin < CLC_LOW_BINS; bin += items) low_bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int y = top + get_local_id(1) * CLC_ROWS; y < bottom; y += get_local_size(1) * CLC_ROWS) {
        global const ushort *rows[CLC_ROWS];
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_ROWS; r++) rows[r] = CLC_ROW(const ushort, src, map_padding(min(y + r, bottom - 1), readable.y));
        for (int x = tile_x * tile.x + get_local_id(0); x < (tile_x + 1) * tile.x; x += get_local_size(0)) {
            int column = map_padding(x, readable.x), values[CLC_ROWS];
            CLC_UNROLL_ROWS
            for (int r = 0; r < CLC_ROWS; r++) values[r] = rows[r][column];
            CLC_UNROLL_ROWS
            for (int r = 0; r < CLC_ROWS; r++) {
                if (y + r >= bottom) continue;
                if (values[r] < CLC_LOW_BINS) atomic_inc(low_bins + values[r]);
                else atomic_inc(bins + values[r]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = item; bin < CLC_LOW_BINS; bin += items)
        if (low_bins[bin]) atomic_add(bins + bin, low_bins[bin]);
}

// The cells are those of `clahe_fast_interpolate`. An item makes one column of `item_rows` rows.
kernel void clahe_low_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 tiles, float2 inverse_tile,
                                  global const int *restrict edges_x, global const int *restrict edges_y, int2 blocks, int item_rows) {
    local ushort4 low_entries[CLC_LOW_BINS];
    int2 group = (int2)(get_group_id(0), get_group_id(1));
    int2 item = (int2)(get_local_id(0), get_local_id(1)), items = (int2)(get_local_size(0), get_local_size(1));
    int2 cell = group / blocks - 1, place = group % blocks * items + item;
    for (int value = item.y * items.x + item.x; value < CLC_LOW_BINS; value += items.x * items.y)
        low_entries[value] = convert_ushort4(entries_around(CLC_PASS(lut), tiles, cell, value));
    barrier(CLK_LOCAL_MEM_FENCE);

    int x = edges_x[cell.x + 1] + place.x, top = edges_y[cell.y + 1] + place.y * item_rows;
    int bottom = min(edges_y[cell.y + 2], top + item_rows);
    if (x >= edges_x[cell.x + 2]) return;
    float wx = x * inverse_tile.x - 0.5f - cell.x;
    for (int y = top; y < bottom; y += CLC_ROWS) {
        int values[CLC_ROWS];
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_ROWS; r++) values[r] = CLC_ROW(const ushort, src, min(y + r, bottom - 1))[x];
        uint4 entries[CLC_ROWS];
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_ROWS; r++)
            entries[r] = values[r] < CLC_LOW_BINS ? convert_uint4(low_entries[values[r]]) : entries_around(CLC_PASS(lut), tiles, cell, values[r]);
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_ROWS; r++) {
            float wy = (y + r) * inverse_tile.y - 0.5f - cell.y;
            if (y + r < bottom) CLC_ROW(ushort, dst, y + r)[x] = nearest_pixel(interpolate(floats_of(entries[r]), wx, wy));
        }
    }
}
