#include "texels.h"

CLC_INLINE uchar8 mixed(float8 a, float8 b, float8 weights) {
    return rounded((a - b) * weights + b);
}

CLC_INLINE float8 column_weights(global const float *mask, int t) {
#if CLC_CHANNELS == 1
    return vload8(t, mask);
#else
    return vload4(t, mask).xxyyzzww;
#endif
}
