// Means of bytes over at most 256 pixels. Such sums fit 16 bits, so each word adds two at once.
// An item makes 16 bytes of each of its rows. CLC_WHOLE says that all rows are whole, aligned runs of 16.
#include "element.h"

#define CLC_AREA (CLC_WIDTH * CLC_HEIGHT)
// The halo: the bytes that the window needs on either side of the item's own.
#define CLC_LEFT (CLC_ANCHOR_X * CLC_CHANNELS)
#define CLC_RIGHT ((CLC_WIDTH - 1 - CLC_ANCHOR_X) * CLC_CHANNELS)
#define CLC_HALO (CLC_LEFT + CLC_RIGHT)
// A span is the own bytes, from word CLC_OWN on, and the words that hold the halo.
#define CLC_OWN ((CLC_LEFT + 3) / 4)
#define CLC_WORDS (CLC_OWN + 4 + (CLC_RIGHT + 3) / 4)
#define CLC_HALO_BYTE(i) (4 * CLC_OWN - CLC_LEFT + (i) + ((i) < CLC_LEFT ? 0 : 16))

// The column sums of the span's bytes b and b + 2.
CLC_INLINE uint column_pair(const uint *even, const uint *odd, int b) {
    const uint *sums = b % 2 ? odd : even;
    return b % 4 < 2 ? sums[b / 4] : sums[b / 4] >> 16 | sums[b / 4 + 1] << 16;
}

// A GPU adds the columns of one channel two at a time. Neighbouring windows then have most terms in common, and the
// compiler adds those once. Otherwise the window slides, a column at a time.
#if CLC_CHANNELS == 1 && !defined CLC_FOR_CPU
#define CLC_IN_TWOS 1
#else
#define CLC_IN_TWOS 0
#endif

// The sums of the windows that start at the span's bytes `first` and `first + 2`.
CLC_INLINE uint window_pair(const uint *even, const uint *odd, int first) {
    uint sums = 0;
#if CLC_IN_TWOS
    uint both[CLC_WORDS];
    #pragma unroll
    for (int w = 0; w < CLC_WORDS; w++) both[w] = even[w] + odd[w];
    int end = first + CLC_WIDTH;
    #pragma unroll
    for (int b = first + first % 2; b + 1 < end; b += 2) sums += column_pair(both, both, b);
    if (first % 2) sums += column_pair(even, odd, first);
    if (end % 2) sums += column_pair(even, odd, end - 1);
#else
    #pragma unroll
    for (int i = 0; i < CLC_WIDTH; i++) sums += column_pair(even, odd, first + i * CLC_CHANNELS);
#endif
    return sums;
}

// Multiplying by 2^24 / area, rounded up, leaves the exact quotient of any 16-bit sum in the top byte.
#define CLC_FACTOR (((1u << 24) + CLC_AREA - 1) / CLC_AREA)

// `mean_word` gives four means: of the lower sums of `a` and `b`, and then of their upper sums.
#ifdef CLC_FOR_CPU

CLC_INLINE uchar mean(uint sum) {
    return (sum + CLC_AREA / 2) * CLC_FACTOR >> 24;
}

CLC_INLINE uint mean_word(uint a, uint b) {
    return as_uint((uchar4)(mean(a & 0xffff), mean(b & 0xffff), mean(a >> 16), mean(b >> 16)));
}

#else

// A GPU's logic unit is the busy one, so the upper sum is subtracted, not masked out. A CPU takes a third longer that way.
CLC_INLINE uint2 means_of(uint pair) {
    uint upper = pair >> 16;
    uint2 products = ((uint2)(pair, upper) + CLC_AREA / 2) * CLC_FACTOR;
    products.x -= upper * (CLC_FACTOR << 16);
    return products >> 24;
}

CLC_INLINE uint mean_word(uint a, uint b) {
    uint2 of_a = means_of(a), of_b = means_of(b);
    return ((of_b.y << 8 | of_a.y) << 8 | of_b.x) << 8 | of_a.x;
}

#endif

CLC_INLINE void store_means(global uchar *out, int count, const uint *even, const uint *odd) {
    uint pairs[14], words[4];
    #pragma unroll
    for (int b = 0; b < 14; b++) {
        int first = 4 * CLC_OWN - CLC_LEFT + b;
        if (CLC_IN_TWOS || b < CLC_CHANNELS) pairs[b] = window_pair(even, odd, first);
        else pairs[b] = pairs[b - CLC_CHANNELS] + column_pair(even, odd, first + CLC_HALO) - column_pair(even, odd, first - CLC_CHANNELS);
    }
    #pragma unroll
    for (int w = 0; w < 4; w++) words[w] = mean_word(pairs[4 * w], pairs[4 * w + 1]);
    uint4 means = vload4(0, words);
    if (CLC_WHOLE) {
        *(global uint4 *)out = means;
    } else if (count >= 16) {
        vstore16(as_uchar16(means), 0, out);
    } else {
        for (int k = 0; k < count; k++) out[k] = words[k / 4] >> k % 4 * 8;
    }
}
