// Entries of 2, 4 or 8 bytes. An item looks up the CLC_LANES that make 16 bytes, in each of CLC_ROWS rows.
// `size.x` counts elements. `is_aligned` says that each row starts on a whole item, in the source and the output.
#include "table.h"

#define CLC_INDICES CLC_JOIN(uchar, CLC_LANES, )
#define CLC_LOOK_UP(index, at) entries[(index) * CLC_TABLE_CHANNELS + (at) % CLC_TABLE_CHANNELS]
#define CLC_LANE(k) CLC_LOOK_UP(indices[r].s##k, x + k)
#if CLC_LANES == 8
#define CLC_ALL_LANES as_uint4((ushort8)(CLC_LANE(0), CLC_LANE(1), CLC_LANE(2), CLC_LANE(3), CLC_LANE(4), CLC_LANE(5), CLC_LANE(6), CLC_LANE(7)))
#elif CLC_LANES == 4
#define CLC_ALL_LANES (uint4)(CLC_LANE(0), CLC_LANE(1), CLC_LANE(2), CLC_LANE(3))
#else
// Oclgrind crashes on a vector that is made of two vectors, which one case shows.
#define CLC_WORDS_OF(k) as_uint2(CLC_LANE(k)).x, as_uint2(CLC_LANE(k)).y
#define CLC_ALL_LANES (uint4)(CLC_WORDS_OF(0), CLC_WORDS_OF(1))
#endif

kernel void lut_fast_wide(CLC_INPUT(src), CLC_INPUT(table), CLC_OUTPUT(dst), int2 size, int is_aligned) {
    CLC_LOAD_TABLE;
    // Intel's CPU runtime miscompiles `x / CLC_LANES`, which one case shows.
    int column = get_global_id(0), x = column * CLC_LANES, top = get_global_id(1) * CLC_ROWS;
    if (top >= size.y) return;
    if (!is_aligned || x + CLC_LANES > size.x) {
        for (int y = top; y < min(top + CLC_ROWS, size.y); y++)
            for (int at = x; at < min(x + CLC_LANES, size.x); at++)
                CLC_ROW(CLC_ENTRY, dst, y)[at] = CLC_LOOK_UP(CLC_ROW(const uchar, src, y)[at], at);
        return;
    }
    CLC_INDICES indices[CLC_ROWS];
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++) indices[r] = CLC_ROW(const CLC_INDICES, src, min(top + r, size.y - 1))[column];
    CLC_UNROLL_ROWS
    for (int r = 0; r < CLC_ROWS; r++)
        if (top + r < size.y) CLC_ROW(uint4, dst, top + r)[column] = CLC_ALL_LANES;
}
