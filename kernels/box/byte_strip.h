// Byte means in strips of CLC_ROWS rows, for any layout and border.
#include "byte_means.h"

// `halo` says where in a row each halo byte is. `keep` is 0 in the bytes that a constant border supplies.
CLC_INLINE void load_span(uint *span, CLC_SOURCE, int x, int y, const int *halo, const uint *keep) {
    global const uchar *row = CLC_ROW(const uchar, src, y == CLC_OUTSIDE ? 0 : y);
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) span[w] = 0;
    uint4 own;
    if (CLC_WHOLE) {
        own = *(global const uint4 *)(row + x);
    } else if (x + 16 <= domain.z * CLC_CHANNELS) {
        own = as_uint4(vload16(0, row + x));
    } else {
        uchar bytes[16];
        #pragma unroll 1
        for (int k = 0; k < 16; k++) {
            int element = map_element(x + k, 0, domain, border);
            bytes[k] = element == CLC_OUTSIDE ? 0 : row[element];
        }
        own = as_uint4(vload16(0, bytes));
    }
    vstore4(own, 0, span + CLC_OWN);

    // A short halo is always read by bytes, which spares the items at the edges a path of their own.
    int first = x - 4 * CLC_OWN;
    if (CLC_WHOLE && CLC_HALO > 4 && first >= domain.x * CLC_CHANNELS && first + 4 * CLC_WORDS <= domain.z * CLC_CHANNELS) {
        #pragma unroll
        for (int w = 0; w < CLC_WORDS; w++)
            if (w < CLC_OWN || w >= CLC_OWN + 4) span[w] = ((global const uint *)(row + first))[w];
    } else {
        #pragma unroll
        for (int i = 0; i < CLC_HALO; i++) span[CLC_HALO_BYTE(i) / 4] |= (uint)row[halo[i]] << CLC_HALO_BYTE(i) % 4 * 8;
    }
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) span[w] &= y == CLC_OUTSIDE ? 0 : keep[w];
}

// Adds a span, times `sign`, to the column sums of its even and its odd bytes.
CLC_INLINE void add_span(uint *even, uint *odd, const uint *span, int sign) {
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) {
        even[w] += sign * (span[w] & 0x00ff00ff);
        odd[w] += sign * (span[w] >> 8 & 0x00ff00ff);
    }
}

CLC_INLINE void make_strip(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, int anchor_y, int x, int top) {
    int count = size.x * CLC_CHANNELS - x;
    // The loop tests `top` too, but without this test the 5x5 filter takes 6% longer on NVIDIA.
    if (count <= 0 || top >= size.y) return;

    int halo[CLC_HALO + 1];
    uint keep[CLC_WORDS], even[CLC_WORDS] = {0}, odd[CLC_WORDS] = {0};
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) keep[w] = ~0u;
    #pragma unroll
    for (int i = 0; i < CLC_HALO; i++) {
        int element = map_element(x + i + (i < CLC_LEFT ? 0 : 16), -CLC_ANCHOR_X, domain, border);
        halo[i] = element == CLC_OUTSIDE ? x : element;
        if (element == CLC_OUTSIDE) keep[CLC_HALO_BYTE(i) / 4] &= ~(255u << CLC_HALO_BYTE(i) % 4 * 8);
    }

#ifdef CLC_UNROLL
    // All of the strip is loaded at once, with no branch between the loads.
    int rows[CLC_ROWS + CLC_HEIGHT - 1];
    uint spans[CLC_ROWS + CLC_HEIGHT - 1][CLC_WORDS];
    #pragma unroll
    for (int j = 0; j < CLC_ROWS + CLC_HEIGHT - 1; j++) rows[j] = map_y(top - anchor_y + j);
    #pragma unroll
    for (int j = 0; j < CLC_ROWS + CLC_HEIGHT - 1; j++) load_span(spans[j], CLC_PASS_SOURCE, x, rows[j], halo, keep);
#define CLC_SPAN(name, j) const uint *name = spans[j]
#else
#define CLC_SPAN(name, j) \
    uint name[CLC_WORDS]; \
    load_span(name, CLC_PASS_SOURCE, x, map_y(top - anchor_y + (j)), halo, keep)
#endif

    CLC_UNROLL_ROWS
    for (int j = 0; j < CLC_HEIGHT - 1; j++) {
        CLC_SPAN(entering, j);
        add_span(even, odd, entering, 1);
    }
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) {
        if (top + r >= size.y) return;
        CLC_SPAN(entering, r + CLC_HEIGHT - 1);
        CLC_SPAN(leaving, r);
        add_span(even, odd, entering, 1);
        store_means(CLC_ROW(uchar, dst, top + r) + x, count, even, odd);
        add_span(even, odd, leaving, -1);
    }
}
