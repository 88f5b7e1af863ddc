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

// A recurrence that no compiler can put in closed form.
kernel void long_loop(CLC_INPUT(src), CLC_OUTPUT(dst), int2 size, int outer, int inner) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    uint value = CLC_ROW(const uint, src, y)[x];
    for (int j = 0; j < outer; j++)
        for (int i = 0; i < inner; i++) value = (value ^ value >> 15) * 2654435761u + i + j;
    CLC_ROW(uint, dst, y)[x] = value;
}
