// One-byte entries. An item looks up 16 bytes. `size.x` counts bytes.
#include "table.h"

#define CLC_LOOK_UP(index, at) entries[(index) * CLC_TABLE_CHANNELS + (at) % CLC_TABLE_CHANNELS]
#define CLC_BYTE(word, at, k) ((uint)CLC_LOOK_UP((word) >> (8 * k) & 255, at + k) << (8 * k))
#define CLC_WORD(word, at) (CLC_BYTE(word, at, 0) | CLC_BYTE(word, at, 1) | CLC_BYTE(word, at, 2) | CLC_BYTE(word, at, 3))

kernel void lut_fast(CLC_INPUT(src), CLC_INPUT(table), CLC_OUTPUT(dst), int2 size) {
    int x = get_global_id(0) * 16, y = get_global_id(1);
    bool is_whole = x + 16 <= size.x && y < size.y;
    // Loaded before the barrier, so that the wait for them overlaps the wait for the table.
    uint4 w;
    if (is_whole) {
        global const uchar *in = CLC_ROW(const uchar, src, y) + x;
        w = CLC_ALIGNED ? *(global const uint4 *)in : as_uint4(vload16(0, in));
    }
    CLC_LOAD_TABLE;
    if (y >= size.y) return;
    global uchar *out = CLC_ROW(uchar, dst, y);
    if (is_whole) {
        w = (uint4)(CLC_WORD(w.x, x), CLC_WORD(w.y, x + 4), CLC_WORD(w.z, x + 8), CLC_WORD(w.w, x + 12));
        if (CLC_ALIGNED) *(global uint4 *)(out + x) = w;
        else vstore16(as_uchar16(w), 0, out + x);
    } else {
        #pragma unroll 1
        for (int at = x; at < size.x; at++) out[at] = CLC_LOOK_UP(CLC_ROW(const uchar, src, y)[at], at);
    }
}
