// One group makes one tile's table. An item owns CLC_OWNED bins.
#include "tiles.h"
#include "group_sums.h"

#define CLC_OWNED (CLC_BINS / CLC_ITEMS)

kernel void clahe_table(CLC_TILES, int limit, float scale, CLC_OUTPUT(lut)
#if !CLC_LOCAL_BINS
                        , global int *all_bins
#endif
) {
    local int slots[CLC_ITEMS];
    int item = get_local_id(1) * get_local_size(0) + get_local_id(0), first = item * CLC_OWNED;
    int2 place = (int2)(get_group_id(0), get_group_id(1)), corner = place * tile;
    int t = place.y * tiles.x + place.x;
#if !CLC_LOCAL_BINS
    volatile global int *bins = all_bins + t * CLC_BINS;
#else
    local int bins[CLC_BINS];
#endif
    for (int bin = first; bin < first + CLC_OWNED; bin++) bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // the bins are empty
    for (int y = get_local_id(1); y < tile.y; y += get_local_size(1))
        for (int x = get_local_id(0); x < tile.x; x += get_local_size(0))
            atomic_inc(bins + padded_pixel(CLC_PASS(src), readable, corner.x + x, corner.y + y));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // the bins are full

    int kept = 0, cut = 0;
    for (int bin = first; bin < first + CLC_OWNED; bin++) {
        int count = bins[bin];
        kept += min(count, limit);
        cut += max(count - limit, 0);
    }
    int excess = group_total(slots, item, cut);
    int sum = group_prefix(slots, item, kept) - kept;
    for (int bin = first; bin < first + CLC_OWNED; bin++) {
        sum += min((int)bins[bin], limit);
        CLC_ROW(CLC_PIXEL, lut, t)[bin] = table_entry(bin, sum, excess, scale);
    }
}
