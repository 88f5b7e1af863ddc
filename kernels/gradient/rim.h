// The rim of a corner response: the pixels outside `inner`, which strips do not make. Each gets an item of its own.
#include "frame.h"
#include "taps.h"
#include "response.h"

// The source's rows for the gradient at row `y`. Any will do where `y` is outside, since that product is 0.
CLC_INLINE void map_tap_rows(int *rows, int y, int4 domain, int border) {
    CLC_UNROLL_ROWS
    for (int t = 0; t < CLC_TAPS; t++) rows[t] = map_y((y == CLC_OUTSIDE ? 0 : y) - CLC_RADIUS + t);
}

CLC_INLINE void map_tap_columns(int *columns, int x, int4 domain, int border) {
    CLC_UNROLL_ROWS
    for (int t = 0; t < CLC_TAPS; t++) columns[t] = map_x((x == CLC_OUTSIDE ? 0 : x) - CLC_RADIUS + t);
}

CLC_INLINE float2 mapped_gradient(CLC_INPUT(src), const int *columns, const int *rows, float scale) {
    float2 passes[CLC_TAPS];
    CLC_UNROLL_ROWS
    for (int j = 0; j < CLC_TAPS; j++) {
        float pixels[CLC_TAPS];
        #pragma unroll
        for (int i = 0; i < CLC_TAPS; i++)
            pixels[i] = CLC_ZERO_BORDER ? pixel_at(CLC_PASS(src), columns[i], rows[j]) : CLC_ROW(const CLC_SRC, src, rows[j])[columns[i]];
        passes[j] = row_pass(pixels);
    }
    return column_pass(passes, scale);
}

// The rows are mapped first, so that no branch comes between the loads of one column of the block.
CLC_INLINE void make_rim(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, float scale, float k, int4 inner) {
    int2 pixel = frame_cell(size, inner);
    if (pixel.y >= size.y) return;
    int product_rows[CLC_BLOCK], rows[CLC_BLOCK][CLC_TAPS];
    CLC_UNROLL_ROWS
    for (int j = 0; j < CLC_BLOCK; j++) {
        product_rows[j] = map_product(pixel.y - CLC_BLOCK / 2 + j, size.y);
        map_tap_rows(rows[j], product_rows[j], domain, border);
    }

    float4 sums = CLC_EMPTY_SUM;
    #pragma unroll 1
    for (int i = 0; i < CLC_BLOCK; i++) {
        int product_column = map_product(pixel.x - CLC_BLOCK / 2 + i, size.x);
        int columns[CLC_TAPS];
        map_tap_columns(columns, product_column, domain, border);
        float4 column = CLC_EMPTY_SUM;
        CLC_UNROLL_ROWS
        for (int j = 0; j < CLC_BLOCK; j++) {
            float4 terms = products(mapped_gradient(CLC_PASS(src), columns, rows[j], scale));
            column += product_column == CLC_OUTSIDE || product_rows[j] == CLC_OUTSIDE ? (float4)0 : terms;
        }
        sums += column;
    }
    CLC_ROW(float, dst, pixel.y)[pixel.x] = response(sums, k);
}
