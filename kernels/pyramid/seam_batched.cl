// The search and the walk of seam.cl for a GPU, which is slow at one row after another. Only two short kernels here go
// from batch to batch of CLC_BATCH rows. The others work on all batches at once.
// The sums are whole numbers, so the order in which they are added up changes nothing.
#include "seam_steps.h"

// A path moves one column a row at most, so it enters a batch in one of CLC_ENTRIES columns. Their costs fit four uint4.
#define CLC_ENTRIES (2 * CLC_BATCH + 1)
#define CLC_UNREACHABLE (1 << 30)

// Part 0 works down from the top and part 1 up from the bottom. The last batch of a part may be short, or empty.
CLC_INLINE int steps_of(int part, int height) {
    return part ? height - height / 2 : height / 2;
}

CLC_INLINE int row_of(int part, int height, int step) {
    return part ? height - 1 - step : step;
}

// For each batch and each column at its end, the least cost of getting there from each entry. A path that leaves the
// allowed columns costs as much as one along their edge.
kernel void seam_weigh_batches(CLC_PLANE(diff), int low, int count, int batches, global uint4 *restrict weights) {
    int i = get_global_id(0), place = get_global_id(1), part = place / batches, done = place % batches * CLC_BATCH;
    if (i >= count || part > 1) return;
    int least[CLC_ENTRIES + 1];
    #pragma unroll
    for (int k = 0; k <= CLC_ENTRIES; k++) least[k] = k == CLC_BATCH ? 0 : CLC_UNREACHABLE;

    CLC_UNROLL_ROWS
    for (int reach = 0; reach < CLC_BATCH; reach++) {
        int y = row_of(part, diff_size.y, min(done + CLC_BATCH - 1 - reach, diff_size.y - 1)), left = CLC_UNREACHABLE;
        CLC_UNROLL_ROWS
        for (int k = 0; k < CLC_ENTRIES; k++)
            if (abs(k - CLC_BATCH) <= reach) least[k] += load_byte(diff, low + clamp(i + k - CLC_BATCH, 0, count - 1), y);
        CLC_UNROLL_ROWS
        for (int k = 0; k < CLC_ENTRIES; k++) {
            int own = least[k];
            if (abs(k - CLC_BATCH) <= reach + 1) least[k] = min(min(left, own), least[k + 1]);
            left = own;
        }
    }
    least[CLC_ENTRIES] = 0;
    #pragma unroll
    for (int q = 0; q < 4; q++) weights[(4 * place + q) * count + i] = as_uint4(vload4(2 * q, least) | vload4(2 * q + 1, least) << 16);
}

// The sums at the start of each batch. A group has one part, and an item one column. `room` holds two rows of sums, which
// take turns, with CLC_BATCH columns more on either side.
kernel void seam_cross_batches(CLC_PLANE(diff), int low, int count, int batches, global const uint4 *restrict weights,
                               global int *restrict starts, local int *room) {
    int part = get_group_id(0), item = get_local_id(0), i = min(item, count - 1), padded = count + 2 * CLC_BATCH;
    for (int at = item; at < 2 * padded; at += get_local_size(0)) room[at] = CLC_UNREACHABLE;
    barrier(CLK_LOCAL_MEM_FENCE); // the margins are set
    int own = load_byte(diff, low + i, row_of(part, diff_size.y, 0));
    uint4 next[4];
    #pragma unroll
    for (int q = 0; q < 4; q++) next[q] = weights[(4 * part * batches + q) * count + i];

    for (int batch = 0; batch < batches; batch++) {
        int place = part * batches + batch, costs[CLC_ENTRIES + 1];
        // The next batch's weights are on their way while this one's are used.
        #pragma unroll
        for (int q = 0; q < 4; q++) {
            vstore4(as_int4(next[q] & 0xffff), 2 * q, costs);
            vstore4(as_int4(next[q] >> 16), 2 * q + 1, costs);
            next[q] = weights[(4 * min(place + 1, 2 * batches - 1) + q) * count + i];
        }
        local int *sums = room + batch % 2 * padded;
        if (item < count) sums[CLC_BATCH + i] = starts[place * count + i] = own;
        barrier(CLK_LOCAL_MEM_FENCE); // a batch is crossed
        own = CLC_UNREACHABLE;
        #pragma unroll
        for (int k = 0; k < CLC_ENTRIES; k++) own = min(own, sums[i + k] + costs[k]);
    }
}

// As `seam_search`, with a group for each batch. `entries` says where the best path to each column entered the batch.
kernel void seam_search_batches(CLC_PLANE(diff), int low, int count, int batches, global const int *restrict starts,
                                CLC_SHARED_OUTPUT(pos), CLC_OUTPUT(sum), global short *restrict entries, local float *room) {
    int place = get_group_id(0), part = place / batches, done = place % batches * CLC_BATCH, height = diff_size.y;
    int steps = min(CLC_BATCH, steps_of(part, height) - done), i = min((int)get_local_id(0), count - 1);
    bool has_column = get_local_id(0) < count;
    float own = starts[place * count + i];
    for (int r = 0; r < CLC_BATCH; r++) {
        local float *sums = room + r % 2 * count;
        if (has_column) sums[i] = own;
        barrier(CLK_LOCAL_MEM_FENCE); // a row is done
        if (has_column && r < steps) {
            int y = row_of(part, height, done + r);
            own = advance(sums[max(i - 1, 0)], own, sums[min(i + 1, count - 1)], load_byte(diff, low + i, y), i, low, count, CLC_ROW(short, pos, y));
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // the batch's positions are written
    if (!has_column) return;
    if (place % batches == batches - 1) CLC_ROW(float, sum, part)[i] = own;
    int x = low + i;
    for (int r = steps - 1; r >= 0; r--) x = CLC_ROW(short, pos, row_of(part, height, done + r))[x - low];
    entries[place * count + i] = x;
}

// A group has one part. Its first item finds the seam in the last row of each batch, and then each item walks a batch.
kernel void seam_track_batches(CLC_INPUT(pos), CLC_INPUT(sum), global const short *restrict entries, int low, int count,
                               int batches, int height, CLC_SHARED_OUTPUT(seam)) {
    int part = get_group_id(0), steps = steps_of(part, height);
    global short *columns = CLC_ROW(short, seam, 0);
    if (get_local_id(0) == 0) {
        int x = best_column(CLC_PASS(sum), low, count);
        for (int batch = batches - 1; batch >= 0; batch--) {
            columns[row_of(part, height, min((batch + 1) * CLC_BATCH, steps) - 1)] = x;
            x = entries[(part * batches + batch) * count + x - low];
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // the ends are known
    for (int done = get_local_id(0) * CLC_BATCH; done < steps; done += get_local_size(0) * CLC_BATCH) {
        int last = min(done + CLC_BATCH, steps) - 1, x = columns[row_of(part, height, last)];
        for (int step = last; step > done; step--) {
            x = CLC_ROW(const short, pos, row_of(part, height, step))[x - low];
            columns[row_of(part, height, step - 1)] = x;
        }
    }
}
