// Valid ways to declare things, of the kind that compilers have refused.
#include "shape.h"

static uint inline clc_inline_after_type(uint value) {
    return value + 1;
}

inline static uint clc_inline_first(uint const value) {
    return value * 3;
}

uint clc_declared_first(const uint values[], unsigned count);

typedef enum { CLC_FIRST = 2, CLC_SECOND, } clc_step;
struct clc_pair {
    uint low, high;
};

// A kernel may be called like any function.
__kernel void clc_store(__global uint *restrict const dst, uint value) {
    dst[get_global_id(0)] = value;
}

__attribute__((reqd_work_group_size(16, 1, 1))) __attribute__((vec_type_hint(uint4)))
void __kernel shape_declarations(CLC_SHAPE) {
    unsigned int value = src[get_global_id(0)];
    struct clc_pair pair = {.high = clc_inline_after_type(value), .low = clc_inline_first(value)};
    __private uint values[4] __attribute__((aligned(16))) = {[1] = pair.low, pair.high};
    clc_step step = value & 1 ? CLC_FIRST : CLC_SECOND;
    pair = (struct clc_pair){clc_declared_first(values, sizeof values / sizeof *values), (uint)step};
    clc_store(dst, CLC_MIX(pair.low, pair.high) + vec_step(uint3) + 'a');
}

uint clc_declared_first(const uint values[], unsigned count) {
    uint sum = 0;
    while (count--) sum = CLC_MIX(sum, *values++);
    return sum;
}
