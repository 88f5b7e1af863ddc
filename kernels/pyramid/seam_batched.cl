// The search and the walk of seam.cl for a GPU, where each row would wait for memory. These wait once for a batch.
#include "seam_steps.h"

#define CLC_BATCH 32

// As `seam_search`, with an item for each column.
kernel void seam_search_batched(CLC_PLANE(diff), int low, int count, CLC_OUTPUT(pos), CLC_OUTPUT(sum), local float *room) {
    int part = get_group_id(0), height = diff_size.y, i = min((int)get_local_id(0), count - 1);
    int rows = part ? height - height / 2 : height / 2, direction = part ? -1 : 1, first = part ? height - 1 : 0;
    bool has_column = get_local_id(0) < count;
    float own = load_byte(diff, low + i, first);

    for (int done = 0; done < rows; done += CLC_BATCH) {
        uchar costs[CLC_BATCH];
        #pragma unroll
        for (int r = 0; r < CLC_BATCH; r++) costs[r] = load_byte(diff, low + i, first + direction * min(done + r, rows - 1));
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_BATCH; r++) {
            local float *sums = room + r % 2 * count;
            if (has_column) sums[i] = own;
            barrier(CLK_LOCAL_MEM_FENCE); // a row is done
            if (has_column && done + r < rows) {
                global short *from = CLC_ROW(short, pos, first + direction * (done + r));
                own = advance(sums[max(i - 1, 0)], own, sums[min(i + 1, count - 1)], costs[r], i, low, count, from);
            }
        }
    }
    if (has_column) CLC_ROW(float, sum, part)[i] = own;
}

// Group 0 walks up from the middle and group 1 down. A seam moves one column a row at most, so the 2 * CLC_BATCH items
// of a group can fetch all that the next batch may visit. Each then walks it, and so knows where the next one starts.
kernel void seam_track_batched(CLC_INPUT(pos), CLC_INPUT(sum), int low, int count, int height, CLC_OUTPUT(seam)) {
    local short near[CLC_BATCH][2 * CLC_BATCH];
    int part = get_group_id(0), item = get_local_id(0), x = best_column(CLC_PASS(sum), low, count);
    int rows = part ? height - height / 2 : height / 2, direction = part ? 1 : -1, first = height / 2 - 1 + part;

    for (int done = 0; done < rows; done += CLC_BATCH) {
        int left = x - CLC_BATCH, column = clamp(left + item - low, 0, count - 1), own = 0;
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_BATCH; r++) near[r][item] = CLC_ROW(const short, pos, first + direction * min(done + r, rows - 1))[column];
        barrier(CLK_LOCAL_MEM_FENCE); // the batch is fetched
        CLC_UNROLL_ROWS
        for (int r = 0; r < CLC_BATCH; r++) {
            if (r == item) own = x;
            x = near[r][x - left];
        }
        if (item < CLC_BATCH && done + item < rows) CLC_ROW(short, seam, 0)[first + direction * (done + item)] = own;
        barrier(CLK_LOCAL_MEM_FENCE); // the batch is used up
    }
}
