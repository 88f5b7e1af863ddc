// Every work-group function, on values of the type CLC_VALUE, in a launch of CLC_RANK dimensions.
#include "rows.h"

#if CLC_RANK == 1
#define CLC_SENDER get_local_size(0) * 3 / 4
#elif CLC_RANK == 2
#define CLC_SENDER get_local_size(0) * 3 / 4, get_local_size(1) / 2
#else
#define CLC_SENDER get_local_size(0) * 3 / 4, get_local_size(1) / 2, get_local_size(2) / 4
#endif

#define CLC_VOTE(call) votes[vote++ * columns + column] = (call) != 0

kernel void work_group_functions(global const CLC_VALUE *src, global CLC_VALUE *dst, global int *votes,
                                 int other_truths) {
    int row = 0, vote = 0, columns = CLC_ITEMS, column = CLC_ITEM;
    CLC_VALUE value = src[column];
    CLC_PUT(work_group_broadcast(value, CLC_SENDER));
    CLC_PUT(work_group_reduce_add(value));
    CLC_PUT(work_group_scan_inclusive_add(value));
    CLC_PUT(work_group_scan_exclusive_add(value));
    CLC_PUT(work_group_reduce_min(value));
    CLC_PUT(work_group_scan_inclusive_min(value));
    CLC_PUT(work_group_scan_exclusive_min(value));
    CLC_PUT(work_group_reduce_max(value));
    CLC_PUT(work_group_scan_inclusive_max(value));
    CLC_PUT(work_group_scan_exclusive_max(value));

    // Any value but 0 is true. Of the other truths, neighbours have no bit in common, and most have none in their low byte.
    int member = CLC_MEMBER, truth = other_truths ? (int)(2u << member % 31) : 1;
    bool is_first = member == 0, is_last = member == CLC_MEMBERS - 1;
    CLC_VOTE(work_group_all(truth));
    CLC_VOTE(work_group_all(is_last ? 0 : truth));
    CLC_VOTE(work_group_all(is_first ? 0 : truth));
    CLC_VOTE(work_group_any(member < 0));
    CLC_VOTE(work_group_any(is_last ? truth : 0));
    CLC_VOTE(work_group_any(is_first ? truth : 0));
}
