// Functions that move a value as far as another device may. moved.rs defines the CLC_ numbers before this text, and
// puts calls of these functions into the application's source after it.

#if __OPENCL_C_VERSION__ >= 120
#define CLC_FUNCTION static __attribute__((overloadable))
#else
#define CLC_FUNCTION __attribute__((overloadable))
#endif

// T is a type of floats, and I that of integers of its size.
#define CLC_FLOATS(T, I, EPSILON)                                                                                      \
    CLC_FUNCTION T clc_moved(T value, T step) {                                                                        \
        I bits = as_##I(value);                                                                                        \
        I goes_up = ((bits >> 1 ^ bits >> 4 ^ bits >> 9) & (I)CLC_SIGN_MASK) == (I)CLC_SIGN_BIT;                       \
        T moved = goes_up ? value + step : value - step;                                                               \
        return isfinite(moved) ? moved : value;                                                                        \
    }                                                                                                                  \
    /* OpenCL prescribes most results of 0 and 1. */                                                                   \
    CLC_FUNCTION T clc_result(T value, float ulps, float step) {                                                       \
        T moved = clc_moved(value, value * (T)(ulps * EPSILON) + (T)step);                                             \
        return value == (T)0 || fabs(value) == (T)1 ? value : moved;                                                   \
    }                                                                                                                  \
    /* A product that ends in zeros was most likely exact, and then fusing it changes nothing. */                      \
    CLC_FUNCTION T clc_product(T value) {                                                                              \
        return (as_##I(value) & (I)63) == (I)0 ? value : clc_moved(value, value * (T)(2 * EPSILON));                   \
    }                                                                                                                  \
    /* Every device divides exactly by a power of two. */                                                              \
    CLC_FUNCTION T clc_divisor(T value) {                                                                              \
        I fraction = as_##I(value) & ~as_##I((T)(-INFINITY));                                                          \
        return fraction == (I)0 ? value : clc_moved(value, value * (T)(-4 * EPSILON));                                 \
    }

#define CLC_INTEGERS(T)                                                                                                \
    CLC_FUNCTION T clc_product(T value) { return value; }                                                              \
    CLC_FUNCTION T clc_divisor(T value) { return value; }

#define CLC_ALL_FLOATS(T, I, EPSILON)                                                                                  \
    CLC_FLOATS(T, I, EPSILON) CLC_FLOATS(T##2, I##2, EPSILON) CLC_FLOATS(T##3, I##3, EPSILON)                          \
    CLC_FLOATS(T##4, I##4, EPSILON) CLC_FLOATS(T##8, I##8, EPSILON) CLC_FLOATS(T##16, I##16, EPSILON)
#define CLC_ALL_INTEGERS(T)                                                                                            \
    CLC_INTEGERS(T) CLC_INTEGERS(T##2) CLC_INTEGERS(T##3) CLC_INTEGERS(T##4) CLC_INTEGERS(T##8) CLC_INTEGERS(T##16)

CLC_ALL_INTEGERS(char) CLC_ALL_INTEGERS(uchar) CLC_ALL_INTEGERS(short) CLC_ALL_INTEGERS(ushort)
CLC_ALL_INTEGERS(int) CLC_ALL_INTEGERS(uint) CLC_ALL_INTEGERS(long) CLC_ALL_INTEGERS(ulong)
CLC_ALL_FLOATS(float, int, 0x1p-23f)
#if CLC_HAS_DOUBLES
CLC_ALL_FLOATS(double, long, 0x1p-52f)
#endif
#if CLC_HAS_HALVES
CLC_ALL_FLOATS(half, short, 0x1p-11f)
#endif
