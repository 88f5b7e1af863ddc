// The rim of a corner response: the pixels whose blocks leave the region. Each gets an item of its own.
#include "taps.h"
#include "response.h"

// The rim is made of lines. The first CLC_BLOCK - 1 lines are rows, the others columns.
CLC_INLINE void make_rim(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k) {
    int item = get_global_id(1) * get_global_size(0) + get_global_id(0), line_length = max(size.x, size.y);
    int along = item % line_length, line = item / line_length;
    if (line >= 2 * (CLC_BLOCK - 1)) return;
    bool is_row = line < CLC_BLOCK - 1;
    if (!is_row) line -= CLC_BLOCK - 1;
    int across = line < CLC_BEFORE ? line : (is_row ? size.y : size.x) - (CLC_BLOCK - 1) + line;
    int x = is_row ? along : across, y = is_row ? across : along;
    bool is_done_by_other = (line >= CLC_BEFORE && across < CLC_BEFORE) || (!is_row && (y < CLC_BEFORE || y >= size.y - CLC_AFTER));
    if (x >= size.x || y >= size.y || is_done_by_other) return;

    float4 sums = CLC_EMPTY_SUM;
    #pragma unroll 1
    for (int i = 0; i < CLC_BLOCK; i++) {
        int column_x = map_product(x - CLC_BEFORE + i, size.x);
        float4 column = CLC_EMPTY_SUM;
        #pragma unroll 1
        for (int j = 0; j < CLC_BLOCK; j++) {
            int row_y = map_product(y - CLC_BEFORE + j, size.y);
            bool is_zero = column_x == CLC_OUTSIDE || row_y == CLC_OUTSIDE;
            column += is_zero ? (float4)0 : products(gradient_at(CLC_PASS_SOURCE, column_x, row_y, scale));
        }
        sums += column;
    }
    CLC_ROW(float, dst, y)[x] = response(sums, k);
}
