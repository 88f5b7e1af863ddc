// For u8. CLC_ALIGNED says that rows start on 16 bytes.
#include "tiles.h"
#include "group_sums.h"

// A CPU runs the first kernel in groups of one item, which need no atomics.
#if CLC_ALONE
#define CLC_COUNT(value) bins[value]++
#else
#define CLC_COUNT(value) atomic_inc(bins + (value))
#endif

// A group counts one strip of `strip_rows` rows of a tile.
kernel void clahe_fast_count(CLC_TILES, int strips, int strip_rows, global int *restrict counts) {
    local int bins[256];
    int item = get_local_id(1) * get_local_size(0) + get_local_id(0), items = get_local_size(0) * get_local_size(1);
    int tile_x = get_group_id(0), tile_y = get_group_id(1) / strips, strip = get_group_id(1) % strips;
    int left = tile_x * tile.x, right = left + tile.x;
    int top = tile_y * tile.y + strip * strip_rows, bottom = min(top + strip_rows, (tile_y + 1) * tile.y);
    for (int bin = item; bin < 256; bin += items) bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int y = top + get_local_id(1); y < bottom; y += get_local_size(1)) {
        global const uchar *row = CLC_ROW(const uchar, src, map_padding(y, readable.y));
        for (int x = (left / 16 + get_local_id(0)) * 16; x < right; x += get_local_size(0) * 16) {
            if (x >= left && x + 16 <= min(right, readable.x)) {
                uint words[4];
                vstore4(CLC_ALIGNED ? *(global const uint4 *)(row + x) : as_uint4(vload16(0, row + x)), 0, words);
                #pragma unroll
                for (int k = 0; k < 16; k++) CLC_COUNT(words[k / 4] >> k % 4 * 8 & 255);
            } else {
                for (int at = max(x, left); at < min(x + 16, right); at++) CLC_COUNT(row[map_padding(at, readable.x)]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = item; bin < 256; bin += items) counts[((tile_y * tiles.x + tile_x) * strips + strip) * 256 + bin] = bins[bin];
}

// A group of 256 items makes one tile's table.
kernel void clahe_fast_table(global const int *restrict counts, int strips, int limit, float scale, CLC_OUTPUT(lut)) {
    local int slots[256];
    int bin = get_local_id(0), t = get_group_id(0), count = 0;
    for (int strip = 0; strip < strips; strip++) count += counts[(t * strips + strip) * 256 + bin];
    int excess = group_total(slots, bin, max(count - limit, 0));
    CLC_ROW(uchar, lut, t)[bin] = table_entry(bin, group_prefix(slots, bin, min(count, limit)), excess, scale);
}

// `word` packs the four tiles' entries. From 2^23 on a float's last bit is worth 1, so adding and removing
// that converts and rounds, without the conversion unit that a GPU has little of.
CLC_INLINE uint blend(uint word, float wx, float wy) {
#ifdef __FAST_RELAXED_MATH__
    return convert_uchar_sat_rte(interpolate(convert_float4(as_uchar4(word)), wx, wy));
#else
    float4 entries = as_float4(convert_uint4(as_uchar4(word)) | 0x4b000000) - 0x1p23f;
    return as_uint(interpolate(entries, wx, wy) + 0x1p23f) & 255;
#endif
}

// A cell is the pixels between four tile centres. `edges_x` and `edges_y` say where each starts, and each is
// covered by `blocks` groups. An item makes four columns of CLC_ROWS rows.
kernel void clahe_fast_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 tiles, float2 inverse_tile,
                                   global const int *restrict edges_x, global const int *restrict edges_y, int2 blocks) {
    local uint words[256];
    int2 group = (int2)(get_group_id(0), get_group_id(1)), item = (int2)(get_local_id(0), get_local_id(1));
    int2 items = (int2)(get_local_size(0), get_local_size(1));
    int2 cell = group / blocks - 1, place = group % blocks * items + item;
    for (int value = item.y * items.x + item.x; value < 256; value += items.x * items.y)
        words[value] = as_uint(convert_uchar4(entries_around(CLC_PASS(lut), tiles, cell, value)));
    barrier(CLK_LOCAL_MEM_FENCE);

    int left = edges_x[cell.x + 1], right = edges_x[cell.x + 2], bottom = edges_y[cell.y + 2];
    int x = (left / 4 + place.x) * 4, top = edges_y[cell.y + 1] + place.y * CLC_ROWS;
    if (x >= right || top >= bottom) return;
#define CLC_WEIGHT(i, axis) ((i) * inverse_tile.axis - 0.5f - cell.axis)

    if (x < left || x + 4 > right) {
        for (int y = top; y < min(top + CLC_ROWS, bottom); y++)
            for (int at = max(x, left); at < min(x + 4, right); at++)
                CLC_ROW(uchar, dst, y)[at] = blend(words[CLC_ROW(const uchar, src, y)[at]], CLC_WEIGHT(at, x), CLC_WEIGHT(y, y));
        return;
    }
    uint pixels[CLC_ROWS];
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) {
        global const uchar *in = CLC_ROW(const uchar, src, min(top + r, bottom - 1)) + x;
        pixels[r] = CLC_ALIGNED ? *(global const uint *)in : as_uint(vload4(0, in));
    }
    float wx[4];
    #pragma unroll
    for (int k = 0; k < 4; k++) wx[k] = CLC_WEIGHT(x + k, x);
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) {
        if (top + r >= bottom) return;
        uint result = 0;
        #pragma unroll
        for (int k = 0; k < 4; k++) result |= blend(words[pixels[r] >> 8 * k & 255], wx[k], CLC_WEIGHT(top + r, y)) << 8 * k;
        global uchar *out = CLC_ROW(uchar, dst, top + r) + x;
        if (CLC_ALIGNED) *(global uint *)out = result;
        else vstore4(as_uchar4(result), 0, out);
    }
}
