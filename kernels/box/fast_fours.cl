// Small windows of any depth, on rows that are whole, aligned runs of four elements. An item makes four elements of
// CLC_ROWS rows, and loads all that they need before it adds any.
#include "sums.h"
#include "element.h"

// The halo: the elements that the window needs on either side of the item's own.
#define CLC_LEFT (CLC_ANCHOR_X * CLC_CHANNELS)
#define CLC_HALO ((CLC_WIDTH - 1) * CLC_CHANNELS)
#define CLC_READ_ROWS (CLC_ROWS + CLC_HEIGHT - 1)

kernel void box_fast_fours(CLC_BOX) {
    int x = get_global_id(0) * 4, top = get_global_id(1) * CLC_ROWS;
    if (x >= size.x * CLC_CHANNELS || top >= size.y) return;
    int halo[CLC_HALO + 1], rows[CLC_READ_ROWS];
    #pragma unroll
    for (int i = 0; i < CLC_HALO; i++) halo[i] = map_element(x + i + (i < CLC_LEFT ? 0 : 4), -CLC_ANCHOR_X, domain, border);
    #pragma unroll
    for (int j = 0; j < CLC_READ_ROWS; j++) rows[j] = map_y(top - window.w + j);

    // What a constant border supplies is read from somewhere harmless and then dropped, so that no load is in a branch.
    CLC_SUM terms[CLC_READ_ROWS][4 + CLC_HALO];
    #pragma unroll
    for (int j = 0; j < CLC_READ_ROWS; j++) {
        bool has_row = rows[j] != CLC_OUTSIDE;
        global const CLC_SRC *row = CLC_ROW(const CLC_SRC, src, has_row ? rows[j] : 0);
        CLC_SRC own[4];
        vstore4(*(global const CLC_JOIN(CLC_SRC, 4, ) *)(row + x), 0, own);
        #pragma unroll
        for (int k = 0; k < 4; k++) terms[j][CLC_LEFT + k] = has_row ? term(own[k]) : 0;
        #pragma unroll
        for (int i = 0; i < CLC_HALO; i++) {
            CLC_SUM beside = term(row[halo[i] == CLC_OUTSIDE ? x : halo[i]]);
            terms[j][i + (i < CLC_LEFT ? 0 : 4)] = has_row && halo[i] != CLC_OUTSIDE ? beside : 0;
        }
    }

    #pragma unroll
    for (int r = 0; r < CLC_ROWS; r++) {
        CLC_DST results[4];
        #pragma unroll
        for (int k = 0; k < 4; k++) {
            CLC_SUM sum = CLC_EMPTY_SUM;
            #pragma unroll
            for (int i = 0; i < CLC_WIDTH; i++) {
                CLC_SUM column = CLC_EMPTY_SUM;
                #pragma unroll
                for (int j = 0; j < CLC_HEIGHT; j++) column += terms[r + j][k + i * CLC_CHANNELS];
                sum += column;
            }
            results[k] = CLC_FINISH(sum);
        }
        if (top + r < size.y) *(global CLC_JOIN(CLC_DST, 4, ) *)(CLC_ROW(CLC_DST, dst, top + r) + x) = vload4(0, results);
    }
}
