// Adds floats by compare-and-exchange inside nested loops, as a histogram of weights does.
// The terms are small integers, so the sums are exact in any order.
#include "shape.h"

#define CLC_ADD_FLOAT(cell, term)                                            \
    uint guess, seen = 0;                                                    \
    do {                                                                     \
        guess = seen;                                                        \
        seen = atomic_cmpxchg(cell, guess, as_uint(as_float(guess) + term)); \
    } while (seen != guess)

// The first 8 words of a group are its bins in global memory, and the other 8 get its bins in local memory.
kernel void shape_float_atomics(CLC_SHAPE) {
    local uint bins[8];
    uint i = get_global_id(0), item = get_local_id(0), value = src[i];
    if (item < 8) {
        bins[item] = 0;
        dst[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int round = 0; round < rounds; round++) {
        for (uint k = 0; k <= value % 3; k++) {
            uint bin = (value >> (round + k)) % 8;
            float term = (value >> 24) + k;
            if (value >> round & 8) {
                CLC_ADD_FLOAT(bins + bin, term);
            } else {
                CLC_ADD_FLOAT(dst + (i - item) + bin, term);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item >= 8) dst[i] = bins[item - 8];
}
