// Sobel, products and block sums in one pass, in registers. An item makes CLC_RUN columns of CLC_ROWS rows.
#define CLC_BEFORE (CLC_BLOCK / 2)
#define CLC_AFTER (CLC_BLOCK - 1 - CLC_BEFORE)
#define CLC_COLUMNS (CLC_RUN + CLC_BLOCK - 1)
#include "strip.h"
#include "rim.h"

// Differentiates the extended source, which is right wherever a block stays inside the region.
CLC_INLINE void make_strip(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k, int x, int top) {
    if (x >= size.x) return;
    warm_cache(CLC_PASS(src), x, top - CLC_OWN, size.y);
    int columns[CLC_SPAN];
    map_columns(columns, x, domain, border);
    float2 passes[CLC_COLUMNS][CLC_TAPS] = {0};
    CLC_SRC fetched[CLC_SPAN];
    Four own[CLC_FOURS];
    fetch_row(fetched, own, CLC_PASS_SOURCE, columns, top - CLC_BEFORE - CLC_RADIUS);
    // Slot j holds the sum of a column's last j + 1 products, added from the top as the definition demands.
    float4 partial[CLC_COLUMNS][CLC_BLOCK] = {0};

    int first = max(top, CLC_BEFORE), end = min(top + CLC_ROWS, size.y - CLC_AFTER);
    #pragma unroll 1
    for (int y = top + 1 - CLC_BLOCK - 2 * CLC_RADIUS; y < end; y++) {
        take_row(passes, fetched, own, CLC_PASS_SOURCE, columns, y + CLC_AFTER + CLC_RADIUS + 1);
        #pragma unroll
        for (int i = 0; i < CLC_COLUMNS; i++) {
            float4 entering = products(column_pass(passes[i], scale));
            #pragma unroll
            for (int j = CLC_BLOCK - 1; j > 0; j--) partial[i][j] = partial[i][j - 1] + entering;
            partial[i][0] = entering;
        }
        if (y < first) continue;
        float responses[CLC_RUN];
        #pragma unroll
        for (int i = 0; i < CLC_RUN; i++) {
            float4 sums = partial[i][CLC_BLOCK - 1];
            #pragma unroll
            for (int j = 1; j < CLC_BLOCK; j++) sums += partial[i + j][CLC_BLOCK - 1];
            responses[i] = response(sums, k);
        }
        store_run(CLC_ROW(float, dst, y) + x, CLC_BEFORE - x, size.x - CLC_AFTER - x, responses);
    }
}

// The first `rim_rows` rows of items make the rim, so that their long waits overlap the rest.
kernel void corner_fast(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k, int rim_rows) {
    int row = get_global_id(1);
    if (row < rim_rows) make_rim(CLC_PASS_SOURCE, CLC_PASS(dst), size, scale, k);
    else make_strip(CLC_PASS_SOURCE, CLC_PASS(dst), size, scale, k, get_global_id(0) * CLC_RUN, (row - rim_rows) * CLC_ROWS);
}
