// The work-item functions and barriers of OpenCL C 2.0. `size` is the global size as the host knows it.
#include "rows.h"

#define CLC_ANSWERS(d)                   \
    CLC_PUT(get_enqueued_local_size(d)); \
    CLC_PUT(get_local_size(d));          \
    CLC_PUT(get_local_id(d));            \
    CLC_PUT(get_group_id(d));            \
    CLC_PUT(get_num_groups(d));          \
    CLC_PUT(get_global_size(d));         \
    CLC_PUT(get_global_offset(d))
// From a work-item to the one at the other end of its group.
#define CLC_TO_PARTNER(d) ((int)get_local_size(d) - 1 - 2 * (int)get_local_id(d))

kernel void linear_ids(global int *dst, global int *passed, global int *outside, int4 size) {
    local int first[1024], second[1024];
    int x = CLC_FROM_START(0), y = CLC_FROM_START(1), z = CLC_FROM_START(2);
    int row = 0, columns = size.x * size.y * size.z, column = (z * size.y + y) * size.x + x;
    // A driver that rounds the range up to whole groups shows here.
    if (x >= size.x || y >= size.y || z >= size.z) {
        *outside = 1;
        column = 0;
    }
    CLC_PUT(get_global_linear_id());
    CLC_PUT(get_local_linear_id());
    CLC_ANSWERS(0);
    CLC_ANSWERS(1);
    CLC_ANSWERS(2);

    int member = CLC_MEMBER, partner = CLC_MEMBERS - 1 - member;
    first[member] = column;
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    CLC_PUT(first[partner]);
    second[member] = 2 * column;
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    CLC_PUT(second[partner]);
    passed[column] = 3 * column;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE);
    int step = (CLC_TO_PARTNER(2) * size.y + CLC_TO_PARTNER(1)) * size.x + CLC_TO_PARTNER(0);
    CLC_PUT(passed[clamp(column + step, 0, columns - 1)]);
}
