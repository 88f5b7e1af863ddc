#include "taps.h"

kernel void sobel_plain(CLC_SOURCE, CLC_OUTPUT(dx), CLC_OUTPUT(dy), int2 size, float scale) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    float2 gradient = gradient_at(CLC_PASS_SOURCE, x, y, scale);
    CLC_ROW(float, dx, y)[x] = gradient.x;
    CLC_ROW(float, dy, y)[x] = gradient.y;
}

#define CLC_HALO (2 * CLC_RADIUS)

// In groups of CLC_TILE_WIDTH by CLC_TILE_HEIGHT.
kernel void sobel_tiled(CLC_SOURCE, CLC_OUTPUT(dx), CLC_OUTPUT(dy), int2 size, float scale) {
    local float tile[CLC_TILE_HEIGHT + CLC_HALO][CLC_TILE_WIDTH + CLC_HALO];
    int u = get_local_id(0), v = get_local_id(1);
    int left = get_group_id(0) * CLC_TILE_WIDTH, top = get_group_id(1) * CLC_TILE_HEIGHT;
    for (int j = v; j < CLC_TILE_HEIGHT + CLC_HALO; j += CLC_TILE_HEIGHT)
        for (int i = u; i < CLC_TILE_WIDTH + CLC_HALO; i += CLC_TILE_WIDTH)
            tile[j][i] = pixel_at(CLC_PASS(src), map_x(left - CLC_RADIUS + i), map_y(top - CLC_RADIUS + j));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left + u >= size.x || top + v >= size.y) return;

    float2 rows[CLC_TAPS];
    for (int j = 0; j < CLC_TAPS; j++) {
        float pixels[CLC_TAPS];
        for (int i = 0; i < CLC_TAPS; i++) pixels[i] = tile[v + j][u + i];
        rows[j] = row_pass(pixels);
    }
    float2 gradient = column_pass(rows, scale);
    CLC_ROW(float, dx, top + v)[left + u] = gradient.x;
    CLC_ROW(float, dy, top + v)[left + u] = gradient.y;
}
