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

// Multiplying by 2^24 / area, rounded up, leaves the exact quotient of any 16-bit sum in the top byte.
CLC_INLINE uchar mean(uint sum) {
    return (sum + CLC_AREA / 2) * (((1u << 24) + CLC_AREA - 1) / CLC_AREA) >> 24;
}

CLC_INLINE void store_means(global uchar *out, int count, const uint *even, const uint *odd) {
    uint pairs[14], words[4];
    #pragma unroll
    for (int b = 0; b < 14; b++) {
        int first = 4 * CLC_OWN - CLC_LEFT + b;
        if (b < CLC_CHANNELS) {
            pairs[b] = 0;
            #pragma unroll
            for (int i = 0; i < CLC_WIDTH; i++) pairs[b] += column_pair(even, odd, first + i * CLC_CHANNELS);
        } else {
            pairs[b] = pairs[b - CLC_CHANNELS] + column_pair(even, odd, first + CLC_HALO) - column_pair(even, odd, first - CLC_CHANNELS);
        }
    }
    #pragma unroll
    for (int w = 0; w < 4; w++) {
        uint a = pairs[4 * w], b = pairs[4 * w + 1];
        words[w] = as_uint((uchar4)(mean(a & 0xffff), mean(b & 0xffff), mean(a >> 16), mean(b >> 16)));
    }
    uint4 means = vload4(0, words);
    if (CLC_WHOLE) {
        *(global uint4 *)out = means;
    } else if (count >= 16) {
        vstore16(as_uchar16(means), 0, out);
    } else {
        for (int k = 0; k < count; k++) out[k] = words[k / 4] >> k % 4 * 8;
    }
}
