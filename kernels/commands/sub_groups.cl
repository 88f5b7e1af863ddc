// What a kernel sees of its sub-groups, which the host must be told too.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
kernel void count_sub_groups(global uint *dst) {
    if (get_global_id(0) > 0) return;
    dst[0] = get_max_sub_group_size();
    dst[1] = get_num_sub_groups();
}
