// For u8. CLC_ALIGNED says that rows start on 16 bytes.
#include "tiles.h"
#include "group_sums.h"
#include "rounding.h"

// A CPU runs the first kernel in groups of one item, which need no atomics.
#if CLC_ALONE
#define CLC_COUNT(value) bins[value]++
#else
#define CLC_COUNT(value) atomic_inc(bins + (value) * CLC_COUNT_COPIES + get_local_id(0) % CLC_COUNT_COPIES)
#endif

// A group counts one strip of `strip_rows` rows of a tile.
kernel void clahe_fast_count(CLC_TILES, int strips, int strip_rows, global int *restrict counts) {
    local int bins[256 * CLC_COUNT_COPIES];
    int item = get_local_id(1) * get_local_size(0) + get_local_id(0), items = get_local_size(0) * get_local_size(1);
    int tile_x = get_group_id(0), tile_y = get_group_id(1) / strips, strip = get_group_id(1) % strips;
    int left = tile_x * tile.x, right = left + tile.x;
    int top = tile_y * tile.y + strip * strip_rows, bottom = min(top + strip_rows, (tile_y + 1) * tile.y);
    for (int bin = item; bin < 256 * CLC_COUNT_COPIES; bin += items) bins[bin] = 0;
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
    for (int bin = item; bin < 256; bin += items) {
        int count = 0;
        for (int c = 0; c < CLC_COUNT_COPIES; c++) count += bins[bin * CLC_COUNT_COPIES + (uint)(bin / 2 + c) % CLC_COUNT_COPIES];
        counts[((tile_y * tiles.x + tile_x) * strips + strip) * 256 + bin] = count;
    }
}

#define CLC_OWNED (256 / CLC_ITEMS)

// A group makes one tile's table. An item owns CLC_OWNED bins.
kernel void clahe_fast_table(global const int *restrict counts, int strips, int limit, float scale, CLC_OUTPUT(lut)) {
    local int slots[CLC_ITEMS];
    int item = get_local_id(0), first = item * CLC_OWNED, t = get_group_id(0);
    int clipped[CLC_OWNED], kept = 0, cut = 0;
    for (int i = 0; i < CLC_OWNED; i++) {
        int count = 0;
        for (int strip = 0; strip < strips; strip++) count += counts[(t * strips + strip) * 256 + first + i];
        clipped[i] = min(count, limit);
        kept += clipped[i];
        cut += count - clipped[i];
    }
    int excess = group_total(slots, item, cut);
    int sum = group_prefix(slots, item, kept) - kept;
    for (int i = 0; i < CLC_OWNED; i++) {
        sum += clipped[i];
        CLC_ROW(uchar, lut, t)[first + i] = table_entry(first + i, sum, excess, scale);
    }
}

// The four tiles' entries for one value. As floats they need no unpacking, but they pay only where there is room for
// CLC_COPIES of the table: neighbouring items then read different copies, which lie in different banks.
#if CLC_COPIES > 1
typedef float4 Entries;
#define CLC_PACK(entries) convert_float4(entries)
#define CLC_UNPACK(entries) (entries)
#else
typedef uint Entries;
#define CLC_PACK(entries) as_uint(convert_uchar4(entries))
#define CLC_UNPACK(entries) floats_of(convert_uint4(as_uchar4(entries)))
#endif

// An address in bytes, joined by `|`, takes a GPU two instructions from the pixels' word, where an index takes three.
CLC_INLINE float blend(local const Entries *table, uint value, float wx, float wy) {
    uint own_copy = get_local_id(0) % CLC_COPIES;
    uint offset = value * (uint)(CLC_COPIES * sizeof(Entries)) | own_copy * (uint)sizeof(Entries);
    Entries entries = *(local const Entries *)((local const uchar *)table + offset);
    return interpolate(CLC_UNPACK(entries), wx, wy);
}

CLC_INLINE uint blend_word(local const Entries *table, uint word, const float *wx, float wy) {
#if CLC_ALONE
    // A CPU does best with vectors of bytes.
    uchar4 values = as_uchar4(word);
#define CLC_BLEND(k) nearest_pixel(blend(table, values.s##k, wx[k], wy))
    return as_uint((uchar4)(CLC_BLEND(0), CLC_BLEND(1), CLC_BLEND(2), CLC_BLEND(3)));
#else
    // The biases of all but the lowest pixel are shifted out of the word.
    uint result = 0;
    #pragma unroll
    for (int k = 3; k >= 0; k--) result = result * 256 + biased_pixel(blend(table, word >> 8 * k & 255, wx[k], wy));
    return result - CLC_BIAS_BITS;
#endif
}

#define CLC_RUN (4 * CLC_WORDS)
#if CLC_WORDS == 1
typedef uint Run;
#else
typedef CLC_JOIN(uint, CLC_WORDS, ) Run;
#endif
typedef union { Run whole; uint words[CLC_WORDS]; } Pixels;

// CLC_RUN columns from `x` on, in CLC_ROWS rows from `top` on but not past `bottom`.
CLC_INLINE void blend_strip(CLC_INPUT(src), CLC_OUTPUT(dst), local const Entries *table, const float *wx, float inverse_height,
                            int cell_y, int x, int top, int bottom) {
    Pixels rows[CLC_ROWS];
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) {
        global const uchar *in = CLC_ROW(const uchar, src, min(top + r, bottom - 1)) + x;
        if (CLC_ALIGNED) rows[r].whole = *(global const Run *)in;
        else for (int w = 0; w < CLC_WORDS; w++) rows[r].words[w] = as_uint(vload4(w, in));
    }
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) {
        float wy = (top + r) * inverse_height - 0.5f - cell_y;
        Pixels result;
        #pragma unroll
        for (int w = 0; w < CLC_WORDS; w++) result.words[w] = blend_word(table, rows[r].words[w], wx + 4 * w, wy);
        global uchar *out = CLC_ROW(uchar, dst, top + r) + x;
        if (top + r >= bottom) continue;
        if (CLC_ALIGNED) *(global Run *)out = result.whole;
        else for (int w = 0; w < CLC_WORDS; w++) vstore4(as_uchar4(result.words[w]), w, out);
    }
}

// A cell is the pixels between four tile centres. `edges_x` and `edges_y` say where each starts, and each is
// covered by `blocks` groups. An item makes CLC_RUN columns of `item_rows` rows.
kernel void clahe_fast_interpolate(CLC_INPUT(src), CLC_INPUT(lut), CLC_OUTPUT(dst), int2 tiles, float2 inverse_tile,
                                   global const int *restrict edges_x, global const int *restrict edges_y, int2 blocks, int item_rows) {
    local Entries table[256 * CLC_COPIES];
    int2 group = (int2)(get_group_id(0), get_group_id(1));
    int2 item = (int2)(get_local_id(0), get_local_id(1)), items = (int2)(get_local_size(0), get_local_size(1));
    int2 cell = group / blocks - 1, place = group % blocks * items + item;
    for (int value = item.y * items.x + item.x; value < 256; value += items.x * items.y) {
        Entries entries = CLC_PACK(entries_around(CLC_PASS(lut), tiles, cell, value));
        for (int c = 0; c < CLC_COPIES; c++) table[value * CLC_COPIES + (uint)(value + c) % CLC_COPIES] = entries;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int left = edges_x[cell.x + 1], right = edges_x[cell.x + 2];
    int x = (left / CLC_RUN + place.x) * CLC_RUN, top = edges_y[cell.y + 1] + place.y * item_rows;
    int bottom = min(edges_y[cell.y + 2], top + item_rows);
    if (x >= right) return;
#define CLC_WEIGHT(i, axis) ((i) * inverse_tile.axis - 0.5f - cell.axis)

    if (x < left || x + CLC_RUN > right) {
        for (int y = top; y < bottom; y++)
            for (int at = max(x, left); at < min(x + CLC_RUN, right); at++)
                CLC_ROW(uchar, dst, y)[at] = nearest_pixel(blend(table, CLC_ROW(const uchar, src, y)[at], CLC_WEIGHT(at, x), CLC_WEIGHT(y, y)));
        return;
    }
    float wx[CLC_RUN];
    #pragma unroll
    for (int k = 0; k < CLC_RUN; k++) wx[k] = CLC_WEIGHT(x + k, x);
    #pragma unroll 1
    for (int y = top; y < bottom; y += CLC_ROWS) blend_strip(CLC_PASS(src), CLC_PASS(dst), table, wx, inverse_tile.y, cell.y, x, y, bottom);
}
