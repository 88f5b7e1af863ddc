// An item makes CLC_RUN columns of CLC_ROWS rows.
#define CLC_BEFORE 0
#define CLC_COLUMNS CLC_RUN
#include "strip.h"

kernel void sobel_fast(CLC_SOURCE, CLC_OUTPUT(dx), CLC_OUTPUT(dy), int2 size, float scale) {
    int x = get_global_id(0) * CLC_RUN, top = get_global_id(1) * CLC_ROWS;
    if (x >= size.x) return;
    warm_cache(CLC_PASS(src), x, top - CLC_RADIUS, size.y);
    int columns[CLC_SPAN];
    map_columns(columns, x, domain, border);
    float2 passes[CLC_COLUMNS][CLC_TAPS] = {0};
    CLC_SRC fetched[CLC_SPAN];
    Four own[CLC_FOURS];
    fetch_row(fetched, own, CLC_PASS_SOURCE, columns, top - CLC_RADIUS);

    CLC_UNROLL_ROWS
    for (int r = -2 * CLC_RADIUS; r < CLC_ROWS; r++) {
        take_row(passes, fetched, own, CLC_PASS_SOURCE, columns, top + r + CLC_RADIUS + 1);
        if (r < 0) continue;
        if (top + r >= size.y) return;
        float along[CLC_RUN], down[CLC_RUN];
        #pragma unroll
        for (int i = 0; i < CLC_RUN; i++) {
            float2 gradient = column_pass(passes[i], scale);
            along[i] = gradient.x, down[i] = gradient.y;
        }
        store_run(CLC_ROW(float, dx, top + r) + x, 0, size.x - x, along);
        store_run(CLC_ROW(float, dy, top + r) + x, 0, size.x - x, down);
    }
}
