// The tables with no local memory and no barrier. An item of the last two kernels owns a run of CLC_RUN bins.
#include "tiles.h"

#define CLC_RUNS (CLC_BINS / CLC_RUN)

kernel void clahe_count(CLC_TILES, global int *histogram) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= tile.x * tiles.x || y >= tile.y * tiles.y) return;
    atomic_inc(histogram + (y / tile.y * tiles.x + x / tile.x) * CLC_BINS + padded_pixel(CLC_PASS(src), readable, x, y));
}

kernel void clahe_sum_runs(global const int *histogram, global int *kept, int tile_count, int limit) {
    int run = get_global_id(0), t = get_global_id(1), sum = 0;
    if (t >= tile_count) return;
    for (int i = 0; i < CLC_RUN; i++) sum += min(histogram[t * CLC_BINS + run * CLC_RUN + i], limit);
    kept[t * CLC_RUNS + run] = sum;
}

kernel void clahe_write_runs(global const int *histogram, global const int *kept, int tile_count, int limit,
                             int tile_pixels, float scale, CLC_OUTPUT(lut)) {
    int run = get_global_id(0), t = get_global_id(1), sum = 0, excess = tile_pixels;
    if (t >= tile_count) return;
    for (int other = 0; other < CLC_RUNS; other++) {
        excess -= kept[t * CLC_RUNS + other];
        if (other < run) sum += kept[t * CLC_RUNS + other];
    }
    for (int bin = run * CLC_RUN; bin < (run + 1) * CLC_RUN; bin++) {
        sum += min(histogram[t * CLC_BINS + bin], limit);
        CLC_ROW(CLC_PIXEL, lut, t)[bin] = table_entry(bin, sum, excess, scale);
    }
}
