#include "common.h"

// In each round an item takes in the value of another in its group. Items past the row's end only meet the barriers.
#define CLC_EXCHANGE(slots, fence)                                                              \
    int x = get_global_id(0), y = get_global_id(1), item = get_local_id(0);                     \
    int active = min((int)get_local_size(0), width - (x - item));                               \
    uint value = x < width ? CLC_ROW(const uint, src, y)[x] : 0;                                \
    for (int round = 0; round < rounds; round++) {                                              \
        if (x < width) (slots)[item] = value;                                                   \
        barrier(fence);                                                                         \
        if (x < width) value = value * 3 + (slots)[(item + round + 1) % active];                \
        barrier(fence);                                                                         \
    }                                                                                           \
    if (x < width) CLC_ROW(uint, dst, y)[x] = value

kernel void barrier_local(CLC_INPUT(src), CLC_OUTPUT(dst), int width, int rounds, local uint *room) {
    CLC_EXCHANGE(room, CLK_LOCAL_MEM_FENCE);
}

kernel void barrier_global(CLC_INPUT(src), CLC_OUTPUT(dst), int width, int rounds, global uint *room) {
    CLC_EXCHANGE(room + y * width + (x - item), CLK_GLOBAL_MEM_FENCE);
}

// The same for `group` values in a smaller group of items. `slots` holds this round's values and the next one's.
#define CLC_FOLDED_EXCHANGE(slots, fence)                                                       \
    int first = get_group_id(0) * group, y = get_global_id(1), active = min(group, width - first); \
    int item = get_local_id(0), items = get_local_size(0);                                      \
    for (int i = item; i < active; i += items) (slots)[i] = CLC_ROW(const uint, src, y)[first + i]; \
    for (int round = 0; round < rounds; round++) {                                              \
        int now = round % 2 * active, next = active - now;                                      \
        barrier(fence);                                                                         \
        for (int i = item; i < active; i += items)                                              \
            (slots)[next + i] = (slots)[now + i] * 3 + (slots)[now + (i + round + 1) % active]; \
    }                                                                                           \
    for (int i = item; i < active; i += items) CLC_ROW(uint, dst, y)[first + i] = (slots)[rounds % 2 * active + i]

kernel void barrier_folded_local(CLC_INPUT(src), CLC_OUTPUT(dst), int width, int rounds, local uint *room, int group) {
    CLC_FOLDED_EXCHANGE(room, CLK_LOCAL_MEM_FENCE);
}

kernel void barrier_folded_global(CLC_INPUT(src), CLC_OUTPUT(dst), int width, int rounds, global uint *room, int group) {
    CLC_FOLDED_EXCHANGE(room + 2 * (y * width + first), CLK_GLOBAL_MEM_FENCE);
}

// A recurrence that no compiler can put in closed form.
kernel void long_loop(CLC_INPUT(src), CLC_OUTPUT(dst), int2 size, int outer, int inner) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    uint value = CLC_ROW(const uint, src, y)[x];
    for (int j = 0; j < outer; j++)
        for (int i = 0; i < inner; i++) value = (value ^ value >> 15) * 2654435761u + i + j;
    CLC_ROW(uint, dst, y)[x] = value;
}

#define CLC_ASK(dimension)                    \
    *out++ = get_global_id(dimension);        \
    *out++ = get_local_id(dimension);         \
    *out++ = get_group_id(dimension);         \
    *out++ = get_global_size(dimension);      \
    *out++ = get_local_size(dimension);       \
    *out++ = get_num_groups(dimension);       \
    *out++ = get_global_offset(dimension)

// Compilers treat a constant dimension in another way than one that arrives at run time.
kernel void work_item_functions(CLC_OUTPUT(dst), int items, int dimension) {
    size_t item = get_global_id(2) - get_global_offset(2);
    item = item * get_global_size(1) + get_global_id(1) - get_global_offset(1);
    item = item * get_global_size(0) + get_global_id(0) - get_global_offset(0);
    if (item >= (size_t)items) return;
    global int *out = CLC_ROW(int, dst, (int)item);
    *out++ = get_work_dim();
    CLC_ASK(0);
    CLC_ASK(1);
    CLC_ASK(2);
    CLC_ASK(dimension);
}
