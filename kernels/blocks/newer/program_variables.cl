// Variables at program scope, which one kernel changes and another reads. CLC_COPY only makes a second program.
#include "rows.h"

typedef struct {
    char padding;
    int members[3];
} clc_record;

global int clc_set = 1234;
int clc_unset;
static global uchar clc_byte = 200;
global int4 clc_vector = (int4)(10, 11, 12, 13);
global float clc_float = 2.5f;
global short clc_squares[64] = {1, 4, 9, 16, 25};
global clc_record clc_struct = {1, {7, 8, 9}};
global int *global clc_pointer = &clc_struct.members[2];
global atomic_int clc_atomic = ATOMIC_VAR_INIT(42);
global int clc_large[CLC_LARGE_WORDS];

int clc_flip_own(int bits) {
    static global int own = 77;
    if (bits) own ^= bits;
    return own;
}

kernel void change_variables(int bits) {
    int item = get_global_id(0);
    clc_squares[item] ^= bits;
    for (int word = item; word < CLC_LARGE_WORDS; word += 64) clc_large[word] ^= bits;
    if (item != 0) return;
    clc_set ^= bits;
    clc_unset ^= bits;
    clc_byte ^= bits;
    clc_vector ^= bits;
    clc_float = ((int)(4 * clc_float) ^ bits) * 0.25f;
    clc_struct.members[0] ^= bits;
    clc_struct.members[1] ^= bits;
    *clc_pointer ^= bits;
    clc_flip_own(bits);
    atomic_fetch_xor_explicit(&clc_atomic, bits, memory_order_relaxed, memory_scope_work_group);
}

kernel void read_variables(global int *dst) {
    int row = 0, columns = 64, column = get_global_id(0);
    CLC_PUT(clc_set);
    CLC_PUT(clc_unset);
    CLC_PUT(clc_byte);
    CLC_PUT(((global int *)&clc_vector)[column % 4]);
    CLC_PUT(4 * clc_float);
    CLC_PUT(clc_squares[column]);
    CLC_PUT(clc_struct.members[column % 3]);
    CLC_PUT(*clc_pointer);
    CLC_PUT(clc_flip_own(0));
    CLC_PUT(atomic_load_explicit(&clc_atomic, memory_order_relaxed, memory_scope_work_group));
    // All words must be the same.
    int common = clc_large[column];
    for (int word = column; word < CLC_LARGE_WORDS; word += 64)
        if (clc_large[word] != clc_large[column]) common = -1;
    CLC_PUT(common);
}
