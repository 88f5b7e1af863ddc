// For kernels that fill a table: `dst` has a row for each thing that they try, and a column for each work-item.
#pragma once

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// Needs the variables `row`, `columns` and `column`.
#define CLC_PUT(value) dst[row++ * columns + column] = (value)

// Where a work-item stands among all, from the functions of OpenCL C 1.1.
#define CLC_FROM_START(d) (get_global_id(d) - get_global_offset(d))
#define CLC_ITEM ((CLC_FROM_START(2) * get_global_size(1) + CLC_FROM_START(1)) * get_global_size(0) + CLC_FROM_START(0))
#define CLC_ITEMS (get_global_size(0) * get_global_size(1) * get_global_size(2))
#define CLC_MEMBER ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define CLC_MEMBERS (get_local_size(0) * get_local_size(1) * get_local_size(2))
