// From 2^23 on a float's last bit is worth 1. Adding that rounds a value and leaves it in the low bits, without the
// conversion unit that a GPU has little of. Relaxed math may cancel the addition, and some devices round it down.
#include "common.h"

#if defined __FAST_RELAXED_MATH__ || CLC_ROUNDS_TO_ZERO
#define CLC_BIASES 0
#else
#define CLC_BIASES 1
#endif

#define CLC_BIAS_BITS (CLC_BIASES ? as_uint(0x1p23f) : 0)

// The nearest pixel, plus CLC_BIAS_BITS.
CLC_INLINE uint biased_pixel(float value) {
    return CLC_BIASES ? as_uint(value + 0x1p23f) : CLC_JOIN(convert_, CLC_PIXEL, _sat_rte)(value);
}

CLC_INLINE CLC_PIXEL nearest_pixel(float value) {
    return (CLC_PIXEL)biased_pixel(value);
}

// The other way round, for values below 2^23.
CLC_INLINE float4 floats_of(uint4 values) {
    return CLC_BIASES ? as_float4(values | CLC_BIAS_BITS) - 0x1p23f : convert_float4(values);
}
