// Byte means of whole, aligned rows. The image is a grid of cells of 16 bytes by CLC_ROWS rows. An item of the frame
// makes one cell. An item inside makes `cells` of them, one below another, and meets no border.
#include "byte_strip.h"
#include "frame.h"

// Where it can, the halo comes in pairs of words, which halves the number of its loads.
#define CLC_HALO_IN_PAIRS (CLC_OWN % 2 == 0 && CLC_WORDS % 2 == 0)

CLC_INLINE void load_inner_span(uint *span, global const uchar *own) {
    vstore4(*(global const uint4 *)own, 0, span + CLC_OWN);
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) {
        if (w >= CLC_OWN && w < CLC_OWN + 4) continue;
        if (!CLC_HALO_IN_PAIRS) span[w] = ((global const uint *)own)[w - CLC_OWN];
        else if (w % 2 == 0) vstore2(((global const uint2 *)own)[(w - CLC_OWN) / 2], 0, span + w);
    }
}

// As `add_span`, but with sums of whole words in place of those of the even bytes, which saves masking them out.
CLC_INLINE void add_words(uint *whole, uint *odd, const uint *span, int sign) {
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) {
        whole[w] += sign * span[w];
        odd[w] += sign * (span[w] >> 8 & 0x00ff00ff);
    }
}

// `leaving` starts one row above the first window, so that every output takes one row in and one out.
CLC_INLINE void make_inner_cells(global const uchar *leaving, int in_pitch, global uchar *out, int out_pitch, int cells) {
    uint whole[CLC_WORDS] = {0}, odd[CLC_WORDS] = {0};
    global const uchar *entering = leaving;
    #pragma unroll 5
    for (int j = 0; j < CLC_HEIGHT; j++, entering += in_pitch) {
        uint span[CLC_WORDS];
        load_inner_span(span, entering);
        add_words(whole, odd, span, 1);
    }
    #pragma unroll 1
    for (int cell = 0; cell < cells; cell++) {
        // All of a cell's loads come first, so that their waits overlap.
        uint entered[CLC_ROWS][CLC_WORDS], left[CLC_ROWS][CLC_WORDS];
        #pragma unroll
        for (int r = 0; r < CLC_ROWS; r++, entering += in_pitch, leaving += in_pitch) {
            load_inner_span(entered[r], entering);
            load_inner_span(left[r], leaving);
        }
        #pragma unroll
        for (int r = 0; r < CLC_ROWS; r++, out += out_pitch) {
            add_words(whole, odd, entered[r], 1);
            add_words(whole, odd, left[r], -1);
            uint even[CLC_WORDS];
            #pragma unroll
            for (int w = 0; w < CLC_WORDS; w++) even[w] = whole[w] - odd[w] * 256;
            store_means(out, 16, even, odd);
        }
    }
}

kernel void box_fast_inner(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, int anchor_y, int2 grid, int cells, int4 inner, int frame_rows) {
    int column = get_global_id(0), row = get_global_id(1);
    if (row < frame_rows) {
        int2 cell = frame_cell(grid, inner);
        make_strip(CLC_PASS_SOURCE, CLC_PASS(dst), size, anchor_y, cell.x * 16, cell.y * CLC_ROWS);
        return;
    }
    int first_cell = inner.y + (row - frame_rows) * cells;
    if (column < inner.x || column >= inner.z || first_cell >= inner.w) return;
    int x = column * 16, top = first_cell * CLC_ROWS;
    global const uchar *above = CLC_ROW(const uchar, src, top - anchor_y - 1) + x;
    make_inner_cells(above, src_pitch, CLC_ROW(uchar, dst, top) + x, dst_pitch, min(cells, inner.w - first_cell));
}
