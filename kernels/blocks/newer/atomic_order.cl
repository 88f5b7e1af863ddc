// One of three blocks, which CLC_FLAGS, CLC_HANDOVER or CLC_POINTER_SIZED chooses. `cells` starts as zeros.
#include "atomics.h"

#if defined(CLC_FLAGS)

#define CLC_TRY_FLAG(flag)                                                                   \
    if (member == 0) {                                                                       \
        CLC_PUT(CLC_SET(flag));                                                              \
        CLC_PUT(CLC_SET(flag));                                                              \
        CLC_CLEAR(flag);                                                                     \
        CLC_PUT(CLC_SET(flag));                                                              \
        CLC_CLEAR(flag);                                                                     \
    }                                                                                        \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                     \
    found_clear[member] = !CLC_SET(flag);                                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                                            \
    if (member == 0) {                                                                       \
        uint winners = 0;                                                                    \
        for (int other = 0; other < CLC_GROUP_ITEMS; other++) winners += found_clear[other]; \
        CLC_PUT(winners);                                                                    \
    }

kernel void c11_order(global atomic_flag *cells, global uint *data, global uint *dst) {
    local atomic_flag own;
    local uint found_clear[CLC_GROUP_ITEMS];
    int row = 0, columns = CLC_GROUPS, column = get_group_id(0), member = get_local_id(0);
    if (member == 0) CLC_CLEAR(&own);
    CLC_TRY_FLAG(cells + column)
    CLC_TRY_FLAG(&own)
}

#elif defined(CLC_HANDOVER)

// Relaxed atomics order nothing by themselves.
#if defined(CLC_FORM_WORK_GROUP)
#define CLC_FENCE(order) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, memory_scope_work_group)
#elif defined(CLC_FORM_RELAXED)
#define CLC_FENCE(order) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, memory_scope_device)
#else
#define CLC_FENCE(order)
#endif

kernel void c11_order(global atomic_uint *cells, global uint *data, global uint *dst) {
#ifdef CLC_FORM_WORK_GROUP
    uint team = get_group_id(0), team_items = CLC_GROUP_ITEMS;
#else
    uint team = 0, team_items = get_global_size(0);
#endif
    uint item = get_global_id(0);
    data[item] = item * item + 1;
    CLC_FENCE(memory_order_release);
    if (CLC_FETCH(_add, cells + team, 1u) != team_items - 1) return;
    CLC_FENCE(memory_order_acquire);
    uint sum = 0;
    for (uint other = 0; other < team_items; other++) sum += data[team * team_items + other];
    dst[team] = sum;
}

#else

// The operand of an addition to an integer that holds a pointer is a ptrdiff_t.
#define CLC_TRY_TYPE(type, operand, index) {                                              \
    global atomic_##type *cell = (global atomic_##type *)cells + 4 * column + index;      \
    CLC_STORE(cell, (type)column);                                                        \
    CLC_FETCH(_add, cell, (operand)3);                                                    \
    CLC_PUT(CLC_LOAD(cell));                                                              \
    CLC_FETCH(_sub, cell, (operand)(column + 4));                                         \
    CLC_PUT((size_t)CLC_LOAD(cell) >> (8 * sizeof(size_t) - 8));                          \
    CLC_FETCH(_min, cell, (type)1);                                                       \
    CLC_PUT(CLC_LOAD(cell) == (type)-1);                                                  \
}

kernel void c11_order(global void *cells, global uint *data, global uint *dst) {
    int row = 0, columns = CLC_GROUPS, column = get_group_id(0);
    if (get_local_id(0) != 0) return;
    CLC_TRY_TYPE(intptr_t, ptrdiff_t, 0)
    CLC_TRY_TYPE(uintptr_t, ptrdiff_t, 1)
    CLC_TRY_TYPE(size_t, size_t, 2)
    CLC_TRY_TYPE(ptrdiff_t, ptrdiff_t, 3)
}

#endif
