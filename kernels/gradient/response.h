// The corner responses. Products and their sums travel as (dx*dx, dx*dy, dy*dy, unused).
#include "border.h"

// Adding to -0 changes nothing, not even the sign of a zero.
#define CLC_EMPTY_SUM ((float4)-0.0f)

CLC_INLINE float4 products(float2 gradient) {
    return gradient.xxyy * gradient.xyyy;
}

// For one pixel, or for a vector of them.
#if CLC_HARRIS
#define CLC_DEFINE_RESPONSE(name, T)            \
    CLC_INLINE T name(T a, T b, T c, float k) { \
        T t = a + c;                            \
        return (a * c - b * b) - (k * t) * t;   \
    }
#else
#define CLC_DEFINE_RESPONSE(name, T)             \
    CLC_INLINE T name(T a, T b, T c, float k) {  \
        T u = a * 0.5f, v = c * 0.5f, w = u - v; \
        return (u + v) - sqrt(w * w + b * b);    \
    }
#endif

CLC_DEFINE_RESPONSE(response_at, float)

CLC_INLINE float response(float4 sums, float k) {
    return response_at(sums.x, sums.y, sums.z, k);
}

// The border extends the product images over the region alone, whatever the source's domain.
#define map_product(i, length) map_index(i, 0, length, border)
