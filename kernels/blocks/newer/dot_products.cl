// The dot products of four bytes, which come in a uint if CLC_PACKED is set.
#include "rows.h"

#if CLC_PACKED
#define CLC_TRY(signs, sum_type, first_type, second_type)     \
    CLC_PUT(dot_4x8packed_##signs##_##sum_type(a, b));        \
    CLC_PUT(dot_acc_sat_4x8packed_##signs##_##sum_type(a, b, as_##sum_type(sum)))
#else
#define CLC_TRY(signs, sum_type, first_type, second_type)     \
    CLC_PUT(dot(as_##first_type(a), as_##second_type(b)));    \
    CLC_PUT(dot_acc_sat(as_##first_type(a), as_##second_type(b), as_##sum_type(sum)))
#endif

kernel void dot_products(global const uint *src, global uint *dst) {
    int row = 0, columns = get_global_size(0), column = get_global_id(0);
    uint a = src[column], b = src[columns + column], sum = src[2 * columns + column];
    CLC_TRY(uu, uint, uchar4, uchar4);
    CLC_TRY(ss, int, char4, char4);
    CLC_TRY(us, int, uchar4, char4);
    CLC_TRY(su, int, char4, uchar4);
}
