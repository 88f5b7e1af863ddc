// For kernels that treat a row as a run of elements, whatever pixel each belongs to.
#include "border.h"

// The element that stands for the one `shift` pixels right of `element`, which is not negative.
CLC_INLINE int map_element(int element, int shift, int4 domain, int border) {
    int x = map_x(element / CLC_CHANNELS + shift);
    return x == CLC_OUTSIDE ? CLC_OUTSIDE : x * CLC_CHANNELS + element % CLC_CHANNELS;
}
