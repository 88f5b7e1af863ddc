#include "common.h"

#define CLC_OPERANDS CLC_INPUT(a), CLC_INPUT(b), CLC_INPUT(c), CLC_OUTPUT(dst), int2 size
#define CLC_READ_OPERANDS(type)                      \
    int x = get_global_id(0), y = get_global_id(1); \
    if (x >= size.x || y >= size.y) return;          \
    type p = CLC_ROW(const type, a, y)[x], q = CLC_ROW(const type, b, y)[x], r = CLC_ROW(const type, c, y)[x]

// Shifts bring the factors into range: `bits` for the first, and the rest of 30 for the second.
kernel void multiply_24(CLC_OPERANDS, int bits, int is_signed) {
    CLC_READ_OPERANDS(int);
    int first = 32 - bits, second = 2 + bits;
    CLC_ROW(int, dst, y)[x] = is_signed ? mad24(p >> first, q >> second, r >> 2)
                                        : as_int(mad24(as_uint(p) >> first, as_uint(q) >> second, as_uint(r) >> 2));
}

// One kernel for each function, so that the compiler cannot share a product between them.
#define CLC_FUNCTION(name, result)           \
    kernel void float_##name(CLC_OPERANDS) { \
        CLC_READ_OPERANDS(float);            \
        CLC_ROW(float, dst, y)[x] = result;  \
    }

CLC_FUNCTION(add, p + q)
CLC_FUNCTION(multiply, p * q)
CLC_FUNCTION(multiply_add, p * q + r)
CLC_FUNCTION(fma, fma(p, q, r))
CLC_FUNCTION(mad, mad(p, q, r))
CLC_FUNCTION(divide, p / q)
CLC_FUNCTION(sqrt, sqrt(p))
