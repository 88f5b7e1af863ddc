#include "sums.h"

kernel void box_plain(CLC_BOX, int channels) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    for (int c = 0; c < channels; c++) {
        CLC_SUM sum = CLC_EMPTY_SUM;
        for (int i = 0; i < window.x; i++) {
            int column_x = map_x(x - window.z + i);
            CLC_SUM column = CLC_EMPTY_SUM;
            for (int j = 0; j < window.y; j++) column += term_at(CLC_PASS(src), column_x, map_y(y - window.w + j), c, channels);
            sum += column;
        }
        CLC_ROW(CLC_DST, dst, y)[x * channels + c] = CLC_FINISH(sum);
    }
}
