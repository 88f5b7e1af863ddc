#pragma once
#include "common.h"

CLC_INLINE int fold_index(int i, int low, int high, int border) {
    if (border == CLC_BORDER_CONSTANT) return CLC_OUTSIDE;
    int n = high - low;
    if (border == CLC_BORDER_REPLICATE || n == 1) return clamp(i, low, high - 1);
    int period = border == CLC_BORDER_WRAP ? n : border == CLC_BORDER_REFLECT ? 2 * n : 2 * n - 2;
    int m = (i - low) % period;
    if (m < 0) m += period;
    return low + (m < n ? m : period - m - (border == CLC_BORDER_REFLECT));
}

CLC_RARE int map_outside(int i, int low, int high, int border) {
    return fold_index(i, low, high, border);
}

// The index from `low` up to `high` that stands for `i`, or CLC_OUTSIDE where the border is constant.
CLC_INLINE int map_index(int i, int low, int high, int border) {
    if (i >= low && i < high) return i;
    return map_outside(i, low, high, border);
}

#define map_x(i) map_index(i, domain.x, domain.z, border)
#define map_y(i) map_index(i, domain.y, domain.w, border)
