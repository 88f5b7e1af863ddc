// Any depths. An item makes CLC_LANES elements of CLC_ROWS rows, so that each load serves up to CLC_HEIGHT sums.
#include "sums.h"
#include "element.h"

#define CLC_READ_ROWS (CLC_ROWS + CLC_HEIGHT - 1)

kernel void box_fast_any(CLC_BOX) {
    int x = get_global_id(0) * CLC_LANES, top = get_global_id(1) * CLC_ROWS, length = size.x * CLC_CHANNELS;
    if (x >= length || top >= size.y) return;
    int first_row = top - window.w;
    bool is_inside = first_row >= domain.y && first_row + CLC_READ_ROWS <= domain.w &&
                     x / CLC_CHANNELS - window.z >= domain.x &&
                     (x + CLC_LANES - 1) / CLC_CHANNELS - window.z + window.x <= domain.z;

    CLC_SUM sums[CLC_ROWS][CLC_LANES];
    for (int r = 0; r < CLC_ROWS; r++)
        for (int l = 0; l < CLC_LANES; l++) sums[r][l] = CLC_EMPTY_SUM;

    for (int shift = -window.z; shift < window.x - window.z; shift++) {
        CLC_SUM terms[CLC_READ_ROWS][CLC_LANES];
        if (is_inside) {
            #pragma unroll
            for (int j = 0; j < CLC_READ_ROWS; j++) {
                global const CLC_SRC *in = CLC_ROW(const CLC_SRC, src, first_row + j) + x + shift * CLC_CHANNELS;
                for (int l = 0; l < CLC_LANES; l++) terms[j][l] = term(in[l]);
            }
        } else {
            for (int l = 0; l < CLC_LANES; l++) {
                int element = map_element(x + l, shift, domain, border);
                CLC_UNROLL_ROWS
                for (int j = 0; j < CLC_READ_ROWS; j++) terms[j][l] = term_at(CLC_PASS(src), element, map_y(first_row + j), 0, 1);
            }
        }
        #pragma unroll
        for (int r = 0; r < CLC_ROWS; r++) {
            for (int l = 0; l < CLC_LANES; l++) {
                CLC_SUM column = terms[r][l];
                #pragma unroll
                for (int j = 1; j < CLC_HEIGHT; j++) column += terms[r + j][l];
                sums[r][l] += column;
            }
        }
    }

    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++)
        for (int l = 0; l < CLC_LANES; l++)
            if (top + r < size.y && x + l < length) CLC_ROW(CLC_DST, dst, top + r)[x + l] = CLC_FINISH(sums[r][l]);
}
