// The terms of a window, and what becomes of their sum.
#include "border.h"

// `window` holds the width, the height and the anchor.
#define CLC_BOX CLC_SOURCE, CLC_OUTPUT(dst), int2 size, int4 window, int normalize, CLC_WORK factor
// Adding to -0 changes nothing, not even the sign of a zero.
#define CLC_EMPTY_SUM ((CLC_SUM)-0.0f)

CLC_INLINE CLC_SUM term(CLC_SRC pixel) {
    CLC_SUM value = pixel;
    return CLC_SQUARE ? value * value : value;
}

// The term at a column and row that have been through the border map.
CLC_INLINE CLC_SUM term_at(CLC_INPUT(src), int x, int y, int c, int channels) {
    if (x == CLC_OUTSIDE || y == CLC_OUTSIDE) return 0;
    return term(CLC_ROW(const CLC_SRC, src, y)[x * channels + c]);
}

#if CLC_FLOAT_DST
#define CLC_SATURATE(value) CLC_JOIN(convert_, CLC_DST, )(value)
#else
// NaN is tested for here, because the `convert` operation alone should answer for a driver that gets it wrong.
#define CLC_SATURATE(value) CLC_JOIN(convert_, CLC_DST, _sat_rte)((value) != (value) ? 0 : (value))
#endif

CLC_INLINE CLC_DST finish(CLC_SUM sum, int area, int normalize, CLC_WORK factor) {
#if CLC_FLOAT_SUM || CLC_FLOAT_DST
    if (!normalize) return CLC_SATURATE(sum);
#else
    if (!normalize) return CLC_JOIN(convert_, CLC_DST, _sat)(sum);
#endif
#if CLC_BYTE_MEAN
    if (area <= 256) return (sum + area / 2) / area;
#endif
    CLC_WORK mean = CLC_JOIN(convert_, CLC_WORK, )(sum) * factor;
    return CLC_SATURATE(mean);
}

#define CLC_FINISH(sum) finish(sum, window.x * window.y, normalize, factor)
