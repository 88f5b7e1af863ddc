// Walks down a strip and keeps, in registers, the row passes for CLC_COLUMNS gradients. The item's own CLC_FOURS
// runs of four columns start at CLC_BEFORE. CLC_WHOLE says that all rows are made of whole, aligned items.
#include "taps.h"

#define CLC_RUN (4 * CLC_FOURS)
#define CLC_SPAN (CLC_COLUMNS + 2 * CLC_RADIUS)
#define CLC_OWN (CLC_BEFORE + CLC_RADIUS)
#define CLC_LOADS_FOURS (CLC_WHOLE && !CLC_ZERO_BORDER)

#if CLC_FLOAT_SRC
typedef float4 Four;
#else
typedef uint Four;
#endif

// The border is mapped once for all rows, so that the walk has no path of its own for the edges.
CLC_INLINE void map_columns(int *columns, int x, int4 domain, int border) {
    #pragma unroll
    for (int i = 0; i < CLC_SPAN; i++) columns[i] = map_x(x - CLC_OWN + i);
}

// On a GPU every step of the walk would wait for DRAM. Reads that nothing waits for bring the strip into the cache
// first, with four neighbours sharing its rows. NVIDIA ignores `prefetch`.
CLC_INLINE void warm_cache(CLC_INPUT(src), int x, int first_row, int height) {
#ifdef CLC_LONG_GPU_STRIPS
    #pragma unroll
    for (int r = 0; r < CLC_ROWS + CLC_SPAN - CLC_RUN; r += 4)
        (void)CLC_ROW(volatile const CLC_SRC, src, clamp(first_row + r + x / CLC_RUN % 4, 0, height - 1))[x];
#endif
}

// A row is fetched one step before it is taken in, so that the wait for it overlaps the arithmetic.
CLC_INLINE void fetch_row(CLC_SRC *fetched, Four *own, CLC_SOURCE, const int *columns, int y) {
    int row_y = map_y(y);
#if CLC_ZERO_BORDER
    #pragma unroll
    for (int i = 0; i < CLC_SPAN; i++) fetched[i] = pixel_at(CLC_PASS(src), columns[i], row_y);
#else
    global const CLC_SRC *row = CLC_ROW(const CLC_SRC, src, row_y);
    #pragma unroll
    for (int i = 0; i < CLC_SPAN; i++) fetched[i] = CLC_WHOLE && i >= CLC_OWN && i < CLC_OWN + CLC_RUN ? 0 : row[columns[i]];
#endif
#if CLC_LOADS_FOURS
    #pragma unroll
    for (int f = 0; f < CLC_FOURS; f++) own[f] = ((global const Four *)(row + columns[CLC_OWN]))[f];
#endif
}

// Drops each column's oldest row pass, and adds that of a span of `pixels`.
CLC_INLINE void push_row(float2 passes[][CLC_TAPS], const float *pixels) {
    #pragma unroll
    for (int i = 0; i < CLC_COLUMNS; i++) {
        #pragma unroll
        for (int j = 1; j < CLC_TAPS; j++) passes[i][j - 1] = passes[i][j];
        passes[i][CLC_TAPS - 1] = row_pass(pixels + i);
    }
}

// Takes in the row that was fetched, and fetches row `next_y`.
CLC_INLINE void take_row(float2 passes[][CLC_TAPS], CLC_SRC *fetched, Four *own, CLC_SOURCE, const int *columns, int next_y) {
    float pixels[CLC_SPAN];
    #pragma unroll
    for (int i = 0; i < CLC_SPAN; i++) pixels[i] = fetched[i];
#if CLC_LOADS_FOURS
    #pragma unroll
    for (int f = 0; f < CLC_FOURS; f++) vstore4(convert_float4(CLC_JOIN(as_, CLC_SRC, 4)(own[f])), f, pixels + CLC_OWN);
#endif
    fetch_row(fetched, own, CLC_PASS_SOURCE, columns, next_y);
    push_row(passes, pixels);
}

// Stores those of the item's values whose index is from `first` up to `end`.
CLC_INLINE void store_run(global float *out, int first, int end, const float *values) {
    if (CLC_WHOLE && first <= 0 && end >= CLC_RUN) {
        #pragma unroll
        for (int f = 0; f < CLC_FOURS; f++) ((global float4 *)out)[f] = vload4(f, values);
    } else {
        #pragma unroll
        for (int i = 0; i < CLC_RUN; i++)
            if (i >= first && i < end) out[i] = values[i];
    }
}
