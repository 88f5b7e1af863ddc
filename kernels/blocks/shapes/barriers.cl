// Control flow around barriers. A CPU driver cuts a kernel apart at each one, and must keep every path whole.
// A condition that guards a barrier is the same in a whole group, as OpenCL demands.
#include "shape.h"

#define CLC_START                                        \
    local uint slots[16];                                \
    uint i = get_global_id(0), item = get_local_id(0);   \
    uint value = src[i]

kernel void shape_return_before_barrier(CLC_SHAPE) {
    CLC_START;
    if (src[i - item] & 1) {
        dst[i] = ~value;
        return;
    }
    slots[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[i] = CLC_MIX(value, slots[15 - item]);
}

kernel void shape_return_between_barriers(CLC_SHAPE) {
    CLC_START;
    for (int round = 0; round < rounds; round++) {
        slots[item] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = CLC_MIX(value, slots[(item + 1) % 16]);
        if (slots[0] % 5 == 0) {
            dst[i] = value;
            return;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    dst[i] = value + 1;
    if (value & 1) return;
    dst[i] = value * 3;
}

kernel void shape_conditional_barriers(CLC_SHAPE) {
    CLC_START;
    uint choices = src[i - item];
    for (int outer = 0; outer < rounds; outer++) {
        for (int inner = 0; inner <= outer; inner++) {
            if (choices >> (outer + inner) & 1) {
                slots[item] = value;
                barrier(CLK_LOCAL_MEM_FENCE);
                value = CLC_MIX(value, slots[(item + inner + 1) % 16]);
                barrier(CLK_LOCAL_MEM_FENCE);
            } else {
                value = CLC_MIX(value, item);
            }
        }
    }
    dst[i] = value;
}

kernel void shape_barriers_in_branches(CLC_SHAPE) {
    CLC_START;
    switch (src[i - item] % 3) {
        case 0:
            slots[item] = value;
            barrier(CLK_LOCAL_MEM_FENCE);
            value = slots[item ^ 1];
            break;
        case 1:
            slots[15 - item] = value + 1;
            barrier(CLK_LOCAL_MEM_FENCE);
            value = CLC_MIX(value, slots[item]);
            break;
        default: value = ~value;
    }
    dst[i] = value + item;
}

uint clc_take_from(local uint *slots, uint value, uint distance) {
    slots[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = slots[(get_local_id(0) + distance) % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

// Each item's array must outlive the barriers of the function.
kernel void shape_barrier_in_function(CLC_SHAPE) {
    CLC_START;
    uint kept[4] = {value, value + 1, value + 2, item};
    for (int round = 0; round < rounds; round++)
        kept[(value + round) % 4] = clc_take_from(slots, kept[round % 4], round + 1);
    dst[i] = CLC_MIX(CLC_MIX(CLC_MIX(kept[0], kept[1]), kept[2]), kept[3]);
}

kernel void shape_uneven_loops_between_barriers(CLC_SHAPE) {
    CLC_START;
    uint sum = value;
    int round = 0;
    do {
        for (uint k = 0; k < value % 7; k++) sum = CLC_MIX(sum, k);
        slots[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint lead = slots[0], other = slots[(item + 3) % 16];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lead & 1) continue;
        value = other;
    } while (++round < rounds);
    dst[i] = sum ^ value * 3;
}

// The barriers order all that needs it. The fences must build, and do no harm.
kernel void shape_tree_reduction(CLC_SHAPE) {
    CLC_START;
    slots[item] = value;
    write_mem_fence(CLK_LOCAL_MEM_FENCE);
    for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < width) slots[item] = CLC_MIX(slots[item], slots[item + width]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    read_mem_fence(CLK_LOCAL_MEM_FENCE);
    dst[i] = value;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    dst[i] += slots[0];
}

// Its groups are 4 by 4.
kernel void shape_local_tile(CLC_SHAPE) {
    local uint tile[4][5];
    local uchar lows[2][4][4];
    uint x = get_local_id(0), y = get_local_id(1), i = get_global_id(1) * 4 + x;
    tile[y][x] = src[i];
    if (x == 3) tile[y][4] = y;
    lows[0][y][x] = src[i];
    lows[1][x][y] = src[i] >> 8;
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[i] = CLC_MIX(CLC_MIX(tile[x][y], tile[y][x + 1]), lows[src[i] & 1][3 - y][x]);
}
