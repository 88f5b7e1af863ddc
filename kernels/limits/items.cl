/* Kernels for a device's limits. All sizes are arguments, and wrong ids lead to no access out of bounds. */
#include "exchange.h"

/* A size from its two halves. Two shifts are defined for a size_t of 32 bits too. */
size_t wide(uint2 halves) { return (size_t)halves.y << 16 << 16 | halves.x; }

kernel void flip_bytes(global uint4 *data, uint2 size) {
    size_t item = get_global_id(0), bytes = wide(size);
    if (item < bytes / 16) {
        data[item] = ~data[item];
    } else if (item == bytes / 16) {
        global uchar *tail = (global uchar *)(data + item);
        for (int at = 0; at < bytes % 16; at++) tail[at] = ~tail[at];
    }
}

kernel void copy_constants(constant uint4 *table, global uint4 *copy, uint2 count) {
    size_t item = get_global_id(0);
    if (item < wide(count)) copy[item] = table[item];
}

kernel void through_local_argument(global uint *data, int words, int4 shape, local uint *room) {
    CLC_EXCHANGE(data, words, shape, room)
}

/* Whether the work-item functions agree with each other and with the host. A `group` of 0 is the driver's choice. */
#define CLC_IS_RIGHT(axis, size, offset, group)                                                                   \
    ((get_global_size(axis) == wide(size)) & (get_global_offset(axis) == wide(offset)) &                          \
     (get_global_id(axis) - wide(offset) < wide(size)) & (get_local_id(axis) < get_local_size(axis)) &            \
     (get_global_id(axis) - wide(offset) == get_group_id(axis) * get_local_size(axis) + get_local_id(axis)) &     \
     (get_num_groups(axis) * get_local_size(axis) == wide(size)) & ((group == 0) | (get_local_size(axis) == group)))

kernel void mark_items(global uchar *marks, int bits_per_mark, uint2 width, uint2 left, int group_width, uint2 height,
                       uint2 top, int group_height, uint2 depth, uint2 front, int group_depth) {
    size_t x = get_global_id(0) - wide(left), y = get_global_id(1) - wide(top), z = get_global_id(2) - wide(front);
    size_t item = x + wide(width) * (y + wide(height) * z);
    int has_mark = (item + 1) >> bits_per_mark != item >> bits_per_mark;
    if (has_mark & CLC_IS_RIGHT(0, width, left, group_width) & CLC_IS_RIGHT(1, height, top, group_height) &
        CLC_IS_RIGHT(2, depth, front, group_depth))
        marks[item >> bits_per_mark] = ~marks[item >> bits_per_mark];
}
