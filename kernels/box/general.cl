// A group is one row of CLC_GROUP items. Each owns a source column over a strip of `rows` rows.
#include "sums.h"

kernel void box_general(CLC_BOX, int rows) {
    local CLC_SUM columns[CLC_CHANNELS][CLC_GROUP];
    int item = get_local_id(0), outputs = CLC_GROUP - (window.x - 1);
    int x = get_group_id(0) * outputs + item, top = get_global_id(1) * rows;
    int column_x = map_x(x - window.z);

    // A ring of the last CLC_HEIGHT terms. Slot `oldest` is the next to be replaced.
    CLC_SUM held[CLC_CHANNELS][CLC_HEIGHT], sliding[CLC_CHANNELS];
    int oldest = 0;
    for (int c = 0; c < CLC_CHANNELS; c++) {
        sliding[c] = held[c][0] = 0;
        for (int j = 1; j < CLC_HEIGHT; j++) {
            held[c][j] = term_at(CLC_PASS(src), column_x, map_y(top - window.w + j - 1), c, CLC_CHANNELS);
            sliding[c] += held[c][j];
        }
    }

    for (int y = top; y < min(top + rows, size.y); y++) {
        int entering_y = map_y(y - window.w + CLC_HEIGHT - 1);
        for (int c = 0; c < CLC_CHANNELS; c++) {
            CLC_SUM entering = term_at(CLC_PASS(src), column_x, entering_y, c, CLC_CHANNELS);
#if CLC_FLOAT_SUM
            // Sliding would change the bits.
            held[c][oldest] = entering;
            sliding[c] = CLC_EMPTY_SUM;
            for (int j = 1; j <= CLC_HEIGHT; j++) sliding[c] += held[c][(oldest + j) % CLC_HEIGHT];
#else
            sliding[c] += entering - held[c][oldest];
            held[c][oldest] = entering;
#endif
            columns[c][item] = sliding[c];
        }
        oldest = (oldest + 1) % CLC_HEIGHT;
        barrier(CLK_LOCAL_MEM_FENCE); // the column sums are published
        if (item < outputs && x < size.x) {
            for (int c = 0; c < CLC_CHANNELS; c++) {
                CLC_SUM sum = columns[c][item];
                for (int i = 1; i < window.x; i++) sum += columns[c][item + i];
                CLC_ROW(CLC_DST, dst, y)[x * CLC_CHANNELS + c] = CLC_FINISH(sum);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE); // the column sums are used up
    }
}
