// A group gathers `count` elements of a row into local memory, reverses them, and scatters them over a row of zeros.
// A `stride` of 0 stands for the copies that take none. The items themselves move elements as CLC_BITS.
#include "common.h"

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

kernel void async_copy_rows(global const CLC_ELEMENT *src, global CLC_ELEMENT *dst, int length, int count, int stride,
                            local CLC_ELEMENT *gathered, local CLC_ELEMENT *reversed) {
    int item = get_local_id(0), items = get_local_size(0);
    src += get_group_id(1) * length;
    dst += get_group_id(1) * length;
    prefetch(src, length);
    // Local memory is cleared too, so that what an earlier launch left there cannot stand in for a copy. It has room
    // for a whole row, because Oclgrind applies a stride to both sides when it tracks which values are initialised.
    for (int i = item; i < length; i += items) {
        ((global CLC_BITS *)dst)[i] = 0;
        ((local CLC_BITS *)gathered)[i] = 0;
        ((local CLC_BITS *)reversed)[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Both ways go in two parts. Those on the way in share an event, and those on the way out have one each.
    size_t head = (count + 2) / 3, tail = count - head, rest = tail == 0 ? 0 : head * max(stride, 1);
    event_t events[2];
    if (stride == 0) {
        events[0] = async_work_group_copy(gathered, src, head, 0);
        events[0] = async_work_group_copy(gathered + head, src + rest, tail, events[0]);
    } else {
        events[0] = async_work_group_strided_copy(gathered, src, head, stride, 0);
        events[0] = async_work_group_strided_copy(gathered + head, src + rest, tail, stride, events[0]);
    }
    wait_group_events(1, events);

    for (int i = item; i < count; i += items) ((local CLC_BITS *)reversed)[i] = ((local CLC_BITS *)gathered)[count - 1 - i];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    if (stride == 0) {
        events[0] = async_work_group_copy(dst, reversed, head, 0);
        events[1] = async_work_group_copy(dst + rest, reversed + head, tail, 0);
    } else {
        events[0] = async_work_group_strided_copy(dst, reversed, head, stride, 0);
        events[1] = async_work_group_strided_copy(dst + rest, reversed + head, tail, stride, 0);
    }
    wait_group_events(2, events);
#if CLC_PADDED
    // A vector of three has the room of four, but what the fourth holds is not defined.
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int i = item; i < length; i += items) ((global CLC_BITS *)dst)[i].s3 = 0;
#endif
}
