// An item looks up CLC_LANES neighbouring elements in each of four rows: a pixel, or with a shared table any run.
#include "table.h"

kernel void lut_local_table(CLC_INPUT(src), CLC_INPUT(table), CLC_OUTPUT(dst), int2 size) {
    CLC_LOAD_TABLE;
    int x = get_global_id(0), top = get_global_id(1) * 4;
    if (x >= size.x) return;
    for (int y = top; y < min(top + 4, size.y); y++) {
        global const uchar *in = CLC_ROW(const uchar, src, y) + x * CLC_LANES;
#if CLC_LANES >= 2 && CLC_LANES <= 4
        uchar indices[CLC_LANES];
        CLC_JOIN(vstore, CLC_LANES, )(CLC_JOIN(vload, CLC_LANES, )(0, in), 0, indices);
#else
        global const uchar *indices = in;
#endif
        for (int c = 0; c < CLC_LANES; c++)
            CLC_ROW(CLC_ENTRY, dst, y)[x * CLC_LANES + c] = entries[indices[c] * CLC_TABLE_CHANNELS + c % CLC_TABLE_CHANNELS];
    }
}
