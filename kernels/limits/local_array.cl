#include "exchange.h"

kernel void CLC_KERNEL(global uint *data, int words, int4 shape) {
    local uint room[CLC_WORDS];
    CLC_EXCHANGE(data, words, shape, room)
}
