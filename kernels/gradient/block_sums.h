// The block sums of a strip, in registers. Slot j of a column holds the sum of its last j + 1 products, added from the
// top as the definition demands.
#define CLC_BEFORE (CLC_BLOCK / 2)
#define CLC_AFTER (CLC_BLOCK - 1 - CLC_BEFORE)
#define CLC_COLUMNS (CLC_RUN + CLC_BLOCK - 1)
#include "strip.h"
#include "response.h"

// Adds the products of the gradients that `passes` now make.
CLC_INLINE void push_products(float4 partial[][CLC_BLOCK], float2 passes[][CLC_TAPS], float scale) {
    #pragma unroll
    for (int i = 0; i < CLC_COLUMNS; i++) {
        float4 entering = products(column_pass(passes[i], scale));
        #pragma unroll
        for (int j = CLC_BLOCK - 1; j > 0; j--) partial[i][j] = partial[i][j - 1] + entering;
        partial[i][0] = entering;
    }
}

// The responses of the item's own columns.
CLC_INLINE void block_responses(float *responses, float4 partial[][CLC_BLOCK], float k) {
    #pragma unroll
    for (int i = 0; i < CLC_RUN; i++) {
        float4 sums = partial[i][CLC_BLOCK - 1];
        #pragma unroll
        for (int j = 1; j < CLC_BLOCK; j++) sums += partial[i + j][CLC_BLOCK - 1];
        responses[i] = response(sums, k);
    }
}
