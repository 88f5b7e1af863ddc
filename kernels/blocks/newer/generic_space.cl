// One of four blocks, which CLC_POINTERS, CLC_CASTS, CLC_FENCES or CLC_BUILT_INS chooses.
#include "rows.h"

enum { CLC_GLOBAL, CLC_LOCAL, CLC_PRIVATE };

typedef struct {
    char padding;
    int *target;
} clc_holder;

typedef struct {
    int words[4];
} clc_words;

// Fills the rows from `row` on, and returns the next. It is not inlined, so that it cannot know where `p` points.
__attribute__((noinline)) int clc_try(int *p, int space, global int *dst, int row) {
    int columns = get_global_size(0), column = get_global_id(0);
#if defined(CLC_POINTERS)
    CLC_PUT(p[2]);
    CLC_PUT(((uchar *)p)[1]);
    int *volatile last = p + 3;
    CLC_PUT(last - p);
    CLC_PUT(p < last && p != NULL);
    volatile clc_holder holder = {0, p};
    CLC_PUT(holder.target[1]);
    if (space == CLC_GLOBAL) CLC_PUT(((global int *)p)[3]);
    else if (space == CLC_LOCAL) CLC_PUT(((local int *)p)[3]);
    else CLC_PUT(((private int *)p)[3]);
    p[1] = -p[0];
    if (space == CLC_GLOBAL) CLC_PUT(((volatile global int *)p)[1]);
    else if (space == CLC_LOCAL) CLC_PUT(((volatile local int *)p)[1]);
    else CLC_PUT(((volatile private int *)p)[1]);
    clc_words copy = *(clc_words *)p;
    CLC_PUT(copy.words[3]);
#elif defined(CLC_CASTS)
    global int *in_global = to_global(p);
    local int *in_local = to_local(p);
    private int *in_private = to_private(p);
    // A pointer that should be NULL is not followed.
    CLC_PUT(!in_global ? -1 : space == CLC_GLOBAL ? *in_global : 0);
    CLC_PUT(!in_local ? -1 : space == CLC_LOCAL ? *in_local : 0);
    CLC_PUT(!in_private ? -1 : space == CLC_PRIVATE ? *in_private : 0);
#elif defined(CLC_FENCES)
    cl_mem_fence_flags flags = get_fence(p);
    // A device whose local memory is global memory too may fence it as that.
    bool fences_global = (flags & CLK_GLOBAL_MEM_FENCE) && to_global(p);
    bool fences_local = (flags & CLK_LOCAL_MEM_FENCE) && space == CLC_LOCAL;
    bool is_enough = space == CLC_PRIVATE || fences_global || fences_local;
    CLC_PUT(is_enough && (flags & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)) == 0);
#else
    int first = p[0];
    CLC_PUT(vload4(0, p).w);
    vstore2((int2)(7, -first), 1, p);
    CLC_PUT(p[3]);
#endif
    return row;
}

#ifdef CLC_BUILT_INS
// The float, the halves and the integer lie in different words.
__attribute__((noinline)) int clc_try_math(float *number, half *halves, int *integer, int first, global int *dst, int row) {
    int columns = get_global_size(0), column = get_global_id(0);
    float one = first > 0;
    vstore_half(one * 2.75f, 1, halves);
    CLC_PUT(4 * vload_half(1, halves));
    fract(first + 0.25f, number);
    CLC_PUT(*number);
    modf(-first - 0.25f, number);
    CLC_PUT(*number);
    frexp(one * 48.0f, integer);
    CLC_PUT(*integer);
    remquo(one * 17.0f, 3.0f, integer);
    CLC_PUT(*integer);
    lgamma_r(one * -0.5f, integer);
    CLC_PUT(*integer);
    sincos(one, number);
    CLC_PUT(100 * *number);
    return row;
}
#endif

kernel void generic_space(global int *global_words, global int *dst) {
    local int local_words[4 * 8];
    int private_words[4];
    int item = get_global_id(0), row = 0;
    global int *own_global = global_words + 4 * item;
    local int *own_local = local_words + 4 * get_local_id(0);
    for (int turn = 0; turn < 4; turn++) {
        for (int word = 0; word < 4; word++) {
            own_global[word] = 1000 + 10 * item + word;
            own_local[word] = 2000 + 10 * item + word;
            private_words[word] = 3000 + 10 * item + word;
        }
        int space = turn < 3 ? turn : item % 3;
        int *p = private_words;
        if (space == CLC_GLOBAL) p = own_global;
        if (space == CLC_LOCAL) p = own_local;
        row = clc_try(p, space, dst, row);
#ifdef CLC_BUILT_INS
        row = clc_try_math((float *)(p + 1), (half *)(p + 2), p + 3, p[0], dst, row);
#endif
    }
}
