// The corner responses. Products and their sums travel as (dx*dx, dx*dy, dy*dy, unused).
#pragma once
#include "border.h"

// Adding to -0 changes nothing, not even the sign of a zero.
#define CLC_EMPTY_SUM ((float4)-0.0f)

CLC_INLINE float4 products(float2 gradient) {
    return gradient.xxyy * gradient.xyyy;
}

CLC_INLINE float response(float4 sums, float k) {
    float a = sums.x, b = sums.y, c = sums.z;
#if CLC_HARRIS
    float t = a + c;
    return (a * c - b * b) - (k * t) * t;
#elif defined CLC_LONG_GPU_STRIPS && !CLC_FLOAT_SRC
    // Sums from bytes are halved exactly, so fusing changes nothing.
    float v = c * 0.5f, w = fma(a, 0.5f, -v);
    return fma(a, 0.5f, v) - sqrt(w * w + b * b);
#else
    float u = a * 0.5f, v = c * 0.5f, w = u - v;
    return (u + v) - sqrt(w * w + b * b);
#endif
}

// The border extends the product images over the region alone, whatever the source's domain.
#define map_product(i, length) map_index(i, 0, length, border)
