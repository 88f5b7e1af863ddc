// An item makes four columns of CLC_ROWS rows.
#define CLC_BEFORE 0
#define CLC_COLUMNS 4
#include "strip.h"

kernel void sobel_fast(CLC_SOURCE, CLC_OUTPUT(dx), CLC_OUTPUT(dy), int2 size, float scale) {
    int x = get_global_id(0) * 4, top = get_global_id(1) * CLC_ROWS;
    if (x >= size.x || top >= size.y) return;
    int columns[CLC_SPAN];
    float2 passes[CLC_COLUMNS][CLC_TAPS];
    start_strip(columns, passes, x, domain, border);
    CLC_SRC fetched[CLC_SPAN];
    Four own = fetch_row(fetched, CLC_PASS_SOURCE, columns, top - CLC_RADIUS);

    CLC_UNROLL_ROWS
    for (int r = -2 * CLC_RADIUS; r < CLC_ROWS; r++) {
        take_row(passes, fetched, &own, CLC_PASS_SOURCE, columns, top + r + CLC_RADIUS + 1);
        if (r < 0) continue;
        if (top + r >= size.y) return;
        float along[4], down[4];
        #pragma unroll
        for (int i = 0; i < 4; i++) {
            float2 gradient = column_pass(passes[i], scale);
            along[i] = gradient.x, down[i] = gradient.y;
        }
        store_four(CLC_ROW(float, dx, top + r) + x, 0, size.x - x, along);
        store_four(CLC_ROW(float, dy, top + r) + x, 0, size.x - x, down);
    }
}
