#include "texels.h"

// Unless the plan defines it, this is an argument, so that Y and UV planes share one build.
#ifndef CLC_CHANNELS
#define CLC_CHANNELS channels
#endif

CLC_INLINE uchar8 mixed(float8 a, float8 b, float8 weights) {
    return rounded((a - b) * weights + b);
}

CLC_INLINE float8 column_weights(global const float *mask, int t, int channels) {
    if (CLC_CHANNELS == 1) return vload8(t, mask);
    return vload4(t, mask).xxyyzzww;
}

// `shares` holds i / 255, because a device may divide less exactly.
CLC_INLINE float8 seam_weights(CLC_PLANE(mask), global const float *shares, int t, int y, int channels) {
    uchar8 m = load_texel(mask, t, y);
    float8 weights = (float8)(shares[m.s0], shares[m.s1], shares[m.s2], shares[m.s3], shares[m.s4], shares[m.s5], shares[m.s6], shares[m.s7]);
    if (CLC_CHANNELS == 1) return weights;
    return ((weights.even + weights.odd) * 0.5f).xxyyzzww;
}
