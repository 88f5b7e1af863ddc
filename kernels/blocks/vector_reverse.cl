// An item reverses one vector of `lanes` elements, or copies what is left of the row.
#include "common.h"

#define CLC_REVERSE(n, order) case n: vstore##n(vload##n(0, in).order, 0, out); break

kernel void vector_reverse(CLC_INPUT(src), CLC_OUTPUT(dst), int2 size, int lanes) {
    int x = get_global_id(0) * lanes, y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    global const CLC_BITS *in = CLC_ROW(const CLC_BITS, src, y) + x;
    global CLC_BITS *out = CLC_ROW(CLC_BITS, dst, y) + x;
    switch (x + lanes <= size.x ? lanes : 0) {
        CLC_REVERSE(2, s10);
        CLC_REVERSE(3, s210);
        CLC_REVERSE(4, s3210);
        CLC_REVERSE(8, s76543210);
        case 16: {
            // Through an array, because Oclgrind takes a swizzle of 16 lanes for uninitialised.
            CLC_BITS forward[16], backward[16];
            vstore16(vload16(0, in), 0, forward);
            for (int k = 0; k < 16; k++) backward[k] = forward[15 - k];
            vstore16(vload16(0, backward), 0, out);
            break;
        }
        default: for (int k = 0; k < size.x - x; k++) out[k] = in[k];
    }
}
