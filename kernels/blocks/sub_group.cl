// Calls the sub-group function that a CLC_CALLS_ macro names, on values of CLC_TYPE, and works its result out again
// from local memory. An item copies its source value if the two agree, and inverts it if not.
#include "common.h"

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define CLC_I32 1
#define CLC_U32 2
#define CLC_I64 3
#define CLC_U64 4
#define CLC_F16 5
#define CLC_F32 6
#define CLC_F64 7

// CLC_VALUE makes values so small that a sum of 256 is exact in any order.
#if CLC_TYPE == CLC_I32
typedef int clc_value;
#define CLC_VALUE(word) ((word) >> 8)
#define CLC_LEAST INT_MIN
#define CLC_GREATEST INT_MAX
#elif CLC_TYPE == CLC_U32
typedef uint clc_value;
#define CLC_VALUE(word) as_uint(word)
#define CLC_LEAST 0
#define CLC_GREATEST UINT_MAX
#elif CLC_TYPE == CLC_I64
typedef long clc_value;
#define CLC_VALUE(word) ((word) * 8388617L)
#define CLC_LEAST LONG_MIN
#define CLC_GREATEST LONG_MAX
#elif CLC_TYPE == CLC_U64
typedef ulong clc_value;
#define CLC_VALUE(word) (as_uint(word) * 0x9e3779b97f4a7c15UL)
#define CLC_LEAST 0
#define CLC_GREATEST ULONG_MAX
#else
#define CLC_LEAST (-INFINITY)
#define CLC_GREATEST INFINITY
#if CLC_TYPE == CLC_F16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half clc_value;
#define CLC_VALUE(word) (half)((word) >> 28)
#elif CLC_TYPE == CLC_F32
typedef float clc_value;
#define CLC_VALUE(word) (((word) >> 16) * 0.125f)
#else
typedef double clc_value;
#define CLC_VALUE(word) ((word) * 0.125)
#endif
#endif

// What the items of a work-group have told each other.
typedef struct {
    clc_value values[256];
    uint sub_groups[256], lanes[256];
} clc_roster;

// The value of the item in `lane` of the caller's sub-group.
clc_value clc_value_in(local const clc_roster *roster, uint lane) {
    clc_value found = 0;
    for (uint i = 0; i < get_local_size(0); i++)
        if (roster->sub_groups[i] == get_sub_group_id() && roster->lanes[i] == lane) found = roster->values[i];
    return found;
}

enum { CLC_SUM, CLC_MINIMUM, CLC_MAXIMUM };

// Combines the values of the first `lanes` lanes.
clc_value clc_fold(local const clc_roster *roster, int how, uint lanes) {
    clc_value result = how == CLC_SUM ? (clc_value)0 : how == CLC_MINIMUM ? (clc_value)CLC_GREATEST : (clc_value)CLC_LEAST;
    for (uint i = 0; i < get_local_size(0); i++) {
        if (roster->sub_groups[i] != get_sub_group_id() || roster->lanes[i] >= lanes) continue;
        clc_value value = roster->values[i];
        if (how == CLC_SUM) result += value;
        else if (how == CLC_MINIMUM ? value < result : value > result) result = value;
    }
    return result;
}

// Sub-groups are numbered from 0 and so are their lanes, with none twice. Only the last may be short.
bool clc_ids_are_sound(local const clc_roster *roster, uint size, uint most, uint count) {
    uint own = get_sub_group_id(), lane = get_sub_group_local_id(), members = 0, namesakes = 0, leaders = 0;
    for (uint i = 0; i < get_local_size(0); i++) {
        members += roster->sub_groups[i] == own;
        namesakes += roster->sub_groups[i] == own && roster->lanes[i] == lane;
        leaders += roster->lanes[i] == 0;
    }
    bool has_its_size = own + 1 == count ? size <= most : size == most;
    return members == size && namesakes == 1 && lane < size && leaders == count && own < count && has_its_size;
}

kernel void sub_group_function(global const int *src, global int *dst, int length) {
    local clc_roster roster;
    local clc_value passed[256];
    int x = get_global_id(0), word = src[x % length];
    uint item = get_local_id(0), lane = get_sub_group_local_id(), size = get_sub_group_size();
    clc_value value = CLC_VALUE(word);
    roster.values[item] = value;
    roster.sub_groups[item] = get_sub_group_id();
    roster.lanes[item] = lane;
    barrier(CLK_LOCAL_MEM_FENCE);

    // `any_lane` differs from item to item, and `one_lane` is the same in a whole sub-group.
    uint any_lane = (as_uint(word) >> 3) % size, one_lane = (3 * get_group_id(0) + get_sub_group_id() + 1) % size;
    uint most = get_max_sub_group_size();
    clc_value least = clc_fold(&roster, CLC_MINIMUM, size), greatest = clc_fold(&roster, CLC_MAXIMUM, size);
    bool agrees;
#if defined(CLC_CALLS_IDS)
    agrees = clc_ids_are_sound(&roster, size, most, get_num_sub_groups());
#elif defined(CLC_CALLS_ENQUEUED_COUNT)
    agrees = clc_ids_are_sound(&roster, size, most, get_enqueued_num_sub_groups());
#elif defined(CLC_CALLS_BARRIER) || defined(CLC_CALLS_SCOPED_BARRIER)
    uint partner = 0;
    for (uint i = 0; i < get_local_size(0); i++)
        if (roster.sub_groups[i] == get_sub_group_id() && roster.lanes[i] == any_lane) partner = i;
    passed[item] = value;
#ifdef CLC_CALLS_BARRIER
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
#else
    sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
#endif
    agrees = passed[partner] == roster.values[partner];
#elif defined(CLC_CALLS_ALL)
    // Any value but 0 is true, and the second call has a false one in as few lanes as can be.
    int all_true = sub_group_all(value >= least ? 2 << lane % 30 : 0), one_false = sub_group_all(value != least);
    agrees = all_true && !one_false;
#elif defined(CLC_CALLS_ANY)
    int one_true = sub_group_any(value == greatest ? 2 << lane % 30 : 0), all_false = sub_group_any(value > greatest);
    agrees = one_true && !all_false;
#elif defined(CLC_CALLS_BROADCAST)
    agrees = sub_group_broadcast(value, one_lane) == clc_value_in(&roster, one_lane);
#elif defined(CLC_CALLS_REDUCE_ADD)
    agrees = sub_group_reduce_add(value) == clc_fold(&roster, CLC_SUM, size);
#elif defined(CLC_CALLS_REDUCE_MIN)
    agrees = sub_group_reduce_min(value) == least;
#elif defined(CLC_CALLS_REDUCE_MAX)
    agrees = sub_group_reduce_max(value) == greatest;
#elif defined(CLC_CALLS_SCAN_INCLUSIVE_ADD)
    agrees = sub_group_scan_inclusive_add(value) == clc_fold(&roster, CLC_SUM, lane + 1);
#elif defined(CLC_CALLS_SCAN_INCLUSIVE_MIN)
    agrees = sub_group_scan_inclusive_min(value) == clc_fold(&roster, CLC_MINIMUM, lane + 1);
#elif defined(CLC_CALLS_SCAN_INCLUSIVE_MAX)
    agrees = sub_group_scan_inclusive_max(value) == clc_fold(&roster, CLC_MAXIMUM, lane + 1);
#elif defined(CLC_CALLS_SCAN_EXCLUSIVE_ADD)
    agrees = sub_group_scan_exclusive_add(value) == clc_fold(&roster, CLC_SUM, lane);
#elif defined(CLC_CALLS_SCAN_EXCLUSIVE_MIN)
    agrees = sub_group_scan_exclusive_min(value) == clc_fold(&roster, CLC_MINIMUM, lane);
#elif defined(CLC_CALLS_SCAN_EXCLUSIVE_MAX)
    agrees = sub_group_scan_exclusive_max(value) == clc_fold(&roster, CLC_MAXIMUM, lane);
#elif defined(CLC_CALLS_SHUFFLE)
    agrees = sub_group_shuffle(value, any_lane) == clc_value_in(&roster, any_lane);
#elif defined(CLC_CALLS_SHUFFLE_XOR)
    agrees = sub_group_shuffle_xor(value, lane ^ any_lane) == clc_value_in(&roster, any_lane);
#elif defined(CLC_CALLS_SHUFFLE_UP)
    uint delta = any_lane % (lane + 1);
    agrees = sub_group_shuffle_up(value, delta) == clc_value_in(&roster, lane - delta);
#elif defined(CLC_CALLS_SHUFFLE_DOWN)
    uint delta = any_lane % (size - lane);
    agrees = sub_group_shuffle_down(value, delta) == clc_value_in(&roster, lane + delta);
#elif defined(CLC_CALLS_INTEL_SHUFFLE)
    agrees = intel_sub_group_shuffle(value, any_lane) == clc_value_in(&roster, any_lane);
#elif defined(CLC_CALLS_INTEL_SHUFFLE_XOR)
    agrees = intel_sub_group_shuffle_xor(value, lane ^ any_lane) == clc_value_in(&roster, any_lane);
#elif defined(CLC_CALLS_INTEL_SHUFFLE_UP)
    // These two reach round the end of the sub-group into a second value, which is the first one negated.
    clc_value theirs = clc_value_in(&roster, any_lane);
    agrees = intel_sub_group_shuffle_up(-value, value, (lane + most - any_lane) % most) == (any_lane > lane ? -theirs : theirs);
#elif defined(CLC_CALLS_INTEL_SHUFFLE_DOWN)
    clc_value theirs = clc_value_in(&roster, any_lane);
    agrees = intel_sub_group_shuffle_down(value, -value, (any_lane + most - lane) % most) == (any_lane < lane ? -theirs : theirs);
#endif
    if (x < length) dst[x] = agrees ? word : ~word;
}
