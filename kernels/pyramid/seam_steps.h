// The steps of the seam search. `low` is the seam's first allowed column, and `count` the number of those.
#include "texels.h"

// Extends the best path to column i by a row. Returns its sum, and notes in `from` where it came from.
CLC_INLINE float advance(float left, float middle, float right, float cost, int i, int low, int count, global short *from) {
    int move = right <= min(left, middle) ? 1 : left < middle ? -1 : 0;
    from[i] = low + clamp(i + move, 0, count - 1);
    return min(min(left, middle), right) + cost;
}

// Where the paths from the top and from the bottom meet best.
CLC_INLINE int best_column(CLC_INPUT(sum), int low, int count) {
    int x = low;
    float least = MAXFLOAT;
    for (int i = 0; i < count; i++) {
        float total = CLC_ROW(const float, sum, 0)[i] + CLC_ROW(const float, sum, 1)[i];
        if (total < least) least = total, x = low + i;
    }
    return x;
}
