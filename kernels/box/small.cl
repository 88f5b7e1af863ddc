// An item holds the whole patch for its CLC_X by CLC_Y outputs in registers, loaded CLC_LOAD pixels at a time.
#include "sums.h"

#define CLC_PATCH_WIDTH (CLC_X + CLC_WIDTH - 1)
#define CLC_PATCH_HEIGHT (CLC_Y + CLC_HEIGHT - 1)

kernel void box_small(CLC_BOX) {
    int x = get_global_id(0) * CLC_X, y = get_global_id(1) * CLC_Y;
    if (x >= size.x) return;
    int left = x - window.z, columns[CLC_PATCH_WIDTH + CLC_LOAD];
    for (int i = 0; i < CLC_PATCH_WIDTH + CLC_LOAD; i++) columns[i] = map_x(left + i);

    CLC_SUM patch[CLC_PATCH_HEIGHT][CLC_PATCH_WIDTH + CLC_LOAD][CLC_CHANNELS];
    #pragma unroll
    for (int j = 0; j < CLC_PATCH_HEIGHT; j++) {
        int row = map_y(y - window.w + j);
        #pragma unroll
        for (int i = 0; i < CLC_PATCH_WIDTH; i += CLC_LOAD) {
#if CLC_LOAD == 4
            if (row != CLC_OUTSIDE && left + i >= domain.x && left + i + 4 <= domain.z) {
                CLC_SRC four[4];
                vstore4(vload4(0, CLC_ROW(const CLC_SRC, src, row) + left + i), 0, four);
                for (int k = 0; k < 4; k++) patch[j][i + k][0] = term(four[k]);
                continue;
            }
#endif
            for (int k = i; k < i + CLC_LOAD; k++)
                for (int c = 0; c < CLC_CHANNELS; c++) patch[j][k][c] = term_at(CLC_PASS(src), columns[k], row, c, CLC_CHANNELS);
        }
    }

    #pragma unroll
    for (int v = 0; v < CLC_Y; v++) {
        #pragma unroll
        for (int e = 0; e < CLC_X * CLC_CHANNELS; e++) {
            CLC_SUM sum = CLC_EMPTY_SUM;
            for (int i = 0; i < CLC_WIDTH; i++) {
                CLC_SUM column = CLC_EMPTY_SUM;
                for (int j = 0; j < CLC_HEIGHT; j++) column += patch[v + j][e / CLC_CHANNELS + i][e % CLC_CHANNELS];
                sum += column;
            }
            CLC_ROW(CLC_DST, dst, y + v)[x * CLC_CHANNELS + e] = CLC_FINISH(sum);
        }
    }
}
