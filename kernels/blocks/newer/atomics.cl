// Every atomic function of C11 on the type CLC_VALUE, in global and in local memory.
// With CLC_GENERIC they are called through pointers to the generic address space.
#include "atomics.h"

#define CLC_PASTE(a, b) a##b
#define CLC_ATOMIC_OF(type) CLC_PASTE(atomic_, type)
typedef CLC_ATOMIC_OF(CLC_VALUE) clc_atomic;

#if CLC_GENERIC
#define CLC_IN(space)
#else
#define CLC_IN(space) space
#endif
#if CLC_FLOAT
#define CLC_TRUE 0.125f
#else
#define CLC_TRUE 1
#endif

#define CLC_OWNERS 64
#define CLC_ROUNDS 64

// The weak form may fail without a reason, so it gets many tries.
#define CLC_TRY_COMPARE(kind, tries)                                                                       \
    CLC_STORE(cell, first);                                                                                \
    expected = first;                                                                                      \
    is_done = false;                                                                                       \
    for (int turn = 0; turn < tries && !is_done; turn++) is_done = CLC_COMPARE(kind, cell, wanted, second); \
    CLC_PUT(is_done ? CLC_TRUE : 0);                                                                       \
    CLC_PUT(CLC_LOAD(cell));                                                                               \
    CLC_STORE(cell, first);                                                                                \
    expected = second;                                                                                     \
    CLC_PUT(CLC_COMPARE(kind, cell, wanted, second) ? CLC_TRUE : 0);                                       \
    CLC_PUT(CLC_LOAD(cell));                                                                               \
    CLC_PUT(expected)

#if CLC_FLOAT
#define CLC_TRY_FETCH(key)
#else
#define CLC_TRY_FETCH(key)                 \
    CLC_STORE(cell, first);                \
    CLC_PUT(CLC_FETCH(key, cell, second)); \
    CLC_PUT(CLC_LOAD(cell))
#endif

#define CLC_TRY_CELL(space, address) {                 \
    volatile CLC_IN(space) clc_atomic *cell = address; \
    CLC_VALUE expected;                                \
    CLC_IN(private) CLC_VALUE *wanted = &expected;     \
    bool is_done;                                      \
    atomic_init(cell, first);                          \
    CLC_PUT(CLC_LOAD(cell));                           \
    CLC_STORE(cell, second);                           \
    CLC_PUT(CLC_LOAD(cell));                           \
    CLC_STORE(cell, first);                            \
    CLC_PUT(CLC_EXCHANGE(cell, second));               \
    CLC_PUT(CLC_LOAD(cell));                           \
    CLC_TRY_COMPARE(_strong, 1);                       \
    CLC_TRY_COMPARE(_weak, 1000);                      \
    CLC_TRY_FETCH(_add);                               \
    CLC_TRY_FETCH(_sub);                               \
    CLC_TRY_FETCH(_or);                                \
    CLC_TRY_FETCH(_xor);                               \
    CLC_TRY_FETCH(_and);                               \
    CLC_TRY_FETCH(_min);                               \
    CLC_TRY_FETCH(_max);                               \
}

// Each failure of the last loop follows another item's success, so it needs at most a turn for each item.
#define CLC_COUNT(space, address, step) {                                                       \
    volatile CLC_IN(space) clc_atomic *counters = address;                                      \
    for (int turn = 0; turn < CLC_ROUNDS; turn++) {                                             \
        CLC_FETCH(_add, counters, first);                                                       \
        CLC_FETCH(_sub, counters + step, first);                                                \
    }                                                                                           \
    CLC_FETCH(_or, counters + 2 * step, bit);                                                   \
    CLC_FETCH(_xor, counters + 3 * step, first);                                                \
    CLC_FETCH(_and, counters + 4 * step, ~bit);                                                 \
    CLC_FETCH(_min, counters + 5 * step, first);                                                \
    CLC_FETCH(_max, counters + 6 * step, first);                                                \
    CLC_VALUE seen = 0;                                                                         \
    CLC_IN(private) CLC_VALUE *wanted = &seen;                                                  \
    for (int turn = 0; turn <= CLC_GROUPS * CLC_GROUP_ITEMS; turn++)                            \
        if (CLC_COMPARE(_strong, counters + 7 * step, wanted, seen ^ second)) break;            \
}

kernel void c11_atomics(global const CLC_VALUE *src, global clc_atomic *cells, global CLC_VALUE *dst
#if !CLC_FLOAT
                        , global clc_atomic *global_counters, global CLC_VALUE *local_counters
#endif
) {
    local clc_atomic own_cells[CLC_GROUP_ITEMS];
    int row = 0, columns = CLC_OWNERS, column = get_global_id(0), member = get_local_id(0);
    CLC_VALUE first = src[column], second = src[get_global_size(0) + column];
    if (column < CLC_OWNERS) {
        CLC_TRY_CELL(global, cells + column)
        CLC_TRY_CELL(local, own_cells + member)
    }

#if !CLC_FLOAT
    local clc_atomic group_counters[8];
    int group = get_group_id(0);
    // A shift takes only as many bits of its count as the type needs.
    CLC_VALUE bit = (CLC_VALUE)((CLC_VALUE)1 << first);
    if (member < 8) atomic_init(group_counters + member, local_counters[member * CLC_GROUPS + group]);
    barrier(CLK_LOCAL_MEM_FENCE);
#ifdef CLC_FORM_WORK_GROUP
    CLC_COUNT(global, global_counters + group, CLC_GROUPS)
#else
    CLC_COUNT(global, global_counters + group % 2, CLC_GROUPS)
#endif
    CLC_COUNT(local, group_counters, 1)
    barrier(CLK_LOCAL_MEM_FENCE);
    if (member < 8) local_counters[member * CLC_GROUPS + group] = CLC_LOAD(group_counters + member);
#endif
}
