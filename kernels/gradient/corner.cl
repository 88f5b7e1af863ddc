// The second pass of the corner operations, from dx and dy.
#include "response.h"

#define CLC_CORNER CLC_INPUT(dx), CLC_INPUT(dy), CLC_OUTPUT(dst), int2 size, int border, int block, float k

CLC_INLINE float4 products_at(CLC_INPUT(dx), CLC_INPUT(dy), int x, int y) {
    if (x == CLC_OUTSIDE || y == CLC_OUTSIDE) return 0;
    return products((float2)(CLC_ROW(const float, dx, y)[x], CLC_ROW(const float, dy, y)[x]));
}

kernel void corner_plain(CLC_CORNER) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    float4 sums = CLC_EMPTY_SUM;
    for (int i = 0; i < block; i++) {
        int column_x = map_product(x - block / 2 + i, size.x);
        float4 column = CLC_EMPTY_SUM;
        for (int j = 0; j < block; j++) column += products_at(CLC_PASS(dx), CLC_PASS(dy), column_x, map_product(y - block / 2 + j, size.y));
        sums += column;
    }
    CLC_ROW(float, dst, y)[x] = response(sums, k);
}

// A group is one row of at most CLC_MOST_ITEMS items, and makes two rows.
kernel void corner_tiled(CLC_CORNER) {
    local float columns[2][CLC_MOST_ITEMS * 3];
    int item = get_local_id(0), outputs = get_local_size(0) - (block - 1);
    int x = get_group_id(0) * outputs + item, top = get_global_id(1) * 2;
    int column_x = map_product(x - block / 2, size.x);

    float4 upper = CLC_EMPTY_SUM, lower = CLC_EMPTY_SUM;
    for (int j = 0; j <= block; j++) {
        float4 terms = products_at(CLC_PASS(dx), CLC_PASS(dy), column_x, map_product(top - block / 2 + j, size.y));
        if (j < block) upper += terms;
        if (j > 0) lower += terms;
    }
    vstore3(upper.xyz, item, columns[0]);
    vstore3(lower.xyz, item, columns[1]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= outputs || x >= size.x) return;

    for (int r = 0; r < min(2, size.y - top); r++) {
        float4 sums = CLC_EMPTY_SUM;
        for (int i = 0; i < block; i++) sums.xyz += vload3(item + i, columns[r]);
        CLC_ROW(float, dst, top + r)[x] = response(sums, k);
    }
}
