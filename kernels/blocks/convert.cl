// An item converts CLC_LANES elements as one vector. `mode` is five times saturation, plus the rounding.
#include "common.h"

#if CLC_LANES == 1
#define CLC_WIDE(name) name
#define CLC_LOAD(from) from[0]
#define CLC_STORE(value, to) to[0] = value
#else
#define CLC_WIDE(name) CLC_JOIN(name, CLC_LANES, )
#define CLC_LOAD(from) CLC_WIDE(vload)(0, from)
#define CLC_STORE(value, to) CLC_WIDE(vstore)(value, 0, to)
#endif
#define CLC_MODE(number, suffix) \
    case number: CLC_STORE(CLC_JOIN(convert_, CLC_WIDE(CLC_DST), suffix)(CLC_LOAD(in)), out); break

kernel void convert_values(CLC_INPUT(src), CLC_OUTPUT(dst), int2 size, int mode) {
    int x = get_global_id(0) * CLC_LANES, y = get_global_id(1), count = min(CLC_LANES, size.x - x);
    if (y >= size.y) return;
    CLC_SRC in[CLC_LANES];
    CLC_DST out[CLC_LANES];
    for (int k = 0; k < CLC_LANES; k++) in[k] = k < count ? CLC_ROW(const CLC_SRC, src, y)[x + k] : 0;
    switch (mode) {
        CLC_MODE(0, );
        CLC_MODE(1, _rte);
        CLC_MODE(2, _rtz);
        CLC_MODE(3, _rtp);
        CLC_MODE(4, _rtn);
#if !CLC_FLOAT_DST
        CLC_MODE(5, _sat);
        CLC_MODE(6, _sat_rte);
        CLC_MODE(7, _sat_rtz);
        CLC_MODE(8, _sat_rtp);
        CLC_MODE(9, _sat_rtn);
#endif
    }
    for (int k = 0; k < count; k++) CLC_ROW(CLC_DST, dst, y)[x + k] = out[k];
}
