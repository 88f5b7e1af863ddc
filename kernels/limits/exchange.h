#pragma once

/* Passes a group's own words through `room`, each from one item to another, and inverts them.
   `shape` holds the sides of a group as the host asked for them, and then the number of groups. */
#define CLC_EXCHANGE(data, words, shape, room)                                                                   \
    int items = shape.x * shape.y * shape.z;                                                                     \
    int item = get_local_id(0) + shape.x * (get_local_id(1) + shape.y * get_local_id(2));                        \
    size_t group = get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2)); \
    int own_words = group < shape.w && item < items ? words : 0;                                                 \
    for (int at = item; at < own_words; at += items) room[at] = data[group * words + at];                        \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                                         \
    for (int at = max(items - 1 - item, 0); at < own_words; at += items) data[group * words + at] = ~room[at];
