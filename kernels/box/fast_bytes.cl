// Byte means with one strip for each item.
#include "byte_strip.h"

kernel void box_fast_bytes(CLC_SOURCE, CLC_OUTPUT(dst), int2 size, int anchor_y) {
    make_strip(CLC_PASS_SOURCE, CLC_PASS(dst), size, anchor_y, get_global_id(0) * 16, get_global_id(1) * CLC_ROWS);
}
