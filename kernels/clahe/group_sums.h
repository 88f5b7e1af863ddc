// Sums over a group of CLC_ITEMS items, a power of two, with `slots` as room for one value each.
#include "common.h"

// The plan defines CPU or WAVE_SIZE. Neither build relies on items running in lock step.
#ifdef CPU
#define CLC_LAST_SUMS 1
#else
#define CLC_LAST_SUMS WAVE_SIZE
#endif

CLC_INLINE int group_total(local int *slots, int item, int value) {
    slots[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    int remaining = CLC_ITEMS;
    for (; remaining > CLC_LAST_SUMS; remaining /= 2) {
        if (item < remaining / 2) slots[item] += slots[item + remaining / 2];
        barrier(CLK_LOCAL_MEM_FENCE); // one level of the tree
    }
#ifndef CPU
    if (item == 0)
        for (int i = 1; i < remaining; i++) slots[0] += slots[i];
    barrier(CLK_LOCAL_MEM_FENCE); // the last sums are added
#endif
    int total = slots[0];
    barrier(CLK_LOCAL_MEM_FENCE); // the total is read
    return total;
}

// The sum of the values of items 0 to `item`.
CLC_INLINE int group_prefix(local int *slots, int item, int value) {
    for (int distance = 1; distance < CLC_ITEMS; distance *= 2) {
        slots[item] = value;
        barrier(CLK_LOCAL_MEM_FENCE); // the partial sums are published
        if (item >= distance) value += slots[item - distance];
        barrier(CLK_LOCAL_MEM_FENCE); // the partial sums are used up
    }
    return value;
}
