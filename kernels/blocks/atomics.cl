// Every value updates the one of 16 counters that its low bits name. The counters start at 0.
#include "common.h"

enum { CLC_INC, CLC_ADD, CLC_MIN, CLC_MAX, CLC_XOR, CLC_CMPXCHG };

#define CLC_UPDATE(counter, function, operand)                                  \
    switch (function) {                                                         \
        case CLC_INC: atomic_inc(counter); break;                               \
        case CLC_ADD: atomic_add(counter, operand); break;                      \
        case CLC_MIN: atomic_min(counter, operand); break;                      \
        case CLC_MAX: atomic_max(counter, operand); break;                      \
        case CLC_XOR: atomic_xor(counter, operand); break;                      \
        case CLC_CMPXCHG:                                                       \
            for (int guess = 0, seen; (seen = atomic_cmpxchg(counter, guess, guess + (operand))) != guess;) guess = seen; \
    }

#define CLC_ATOMICS CLC_INPUT(src), CLC_OUTPUT(dst), int2 size, int function

kernel void atomics_clear(CLC_OUTPUT(dst)) {
    CLC_ROW(int, dst, 0)[get_global_id(0)] = 0;
}

kernel void atomics_global(CLC_ATOMICS) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    int value = CLC_ROW(const short, src, y)[x];
    CLC_UPDATE(CLC_ROW(int, dst, 0) + (value & 15), function, value);
}

// One group does it all, so that no global atomic is involved.
kernel void atomics_local(CLC_ATOMICS) {
    local int counters[16];
    int item = get_local_id(0), items = get_local_size(0);
    for (int i = item; i < 16; i += items) counters[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < size.x * size.y; i += items) {
        int value = CLC_ROW(const short, src, i / size.x)[i % size.x];
        CLC_UPDATE(counters + (value & 15), function, value);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < 16; i += items) CLC_ROW(int, dst, 0)[i] = counters[i];
}
