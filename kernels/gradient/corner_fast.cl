// Sobel, products and block sums in one pass, in registers. An item makes CLC_RUN columns of CLC_ROWS rows.
#include "block_sums.h"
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
    float4 partial[CLC_COLUMNS][CLC_BLOCK] = {0};

    int end = min(top + CLC_ROWS, size.y - CLC_AFTER);
    #pragma unroll 1
    for (int y = top + 1 - CLC_BLOCK - 2 * CLC_RADIUS; y < end; y++) {
        take_row(passes, fetched, own, CLC_PASS_SOURCE, columns, y + CLC_AFTER + CLC_RADIUS + 1);
        push_products(partial, passes, scale);
        if (y < top) continue;
        float responses[CLC_RUN];
        block_responses(responses, partial, k);
        store_run(CLC_ROW(float, dst, y) + x, CLC_BEFORE - x, size.x - CLC_AFTER - x, responses);
    }
}

kernel void corner_fast(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k, int4 inner, int frame_rows) {
    int row = get_global_id(1);
    if (row < frame_rows) make_rim(CLC_PASS_SOURCE, CLC_PASS(dst), size, scale, k, inner);
    else make_strip(CLC_PASS_SOURCE, CLC_PASS(dst), size, scale, k, get_global_id(0) * CLC_RUN, inner.y + (row - frame_rows) * CLC_ROWS);
}
