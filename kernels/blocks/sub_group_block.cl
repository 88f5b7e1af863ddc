// Copies with Intel's block functions on one side and plain accesses on the other. Each item moves `lanes` elements.
// CLC_SHORT chooses ushort over uint, and CLC_IMAGES an image object over a buffer on the block's side.

#if CLC_SHORT
typedef ushort clc_element;
#define CLC_EITHER(for_uint, for_ushort) for_ushort
#else
typedef uint clc_element;
#define CLC_EITHER(for_uint, for_ushort) for_uint
#endif

// A block of four ushorts could not start at a multiple of 16 bytes, as a write must.
#ifdef cl_intel_required_subgroup_size
#define CLC_KERNEL __attribute__((intel_reqd_sub_group_size(16))) kernel
#else
#define CLC_KERNEL kernel
#endif

// CLC_FIRST is the index of a sub-group's first element, and CLC_STEP leads to an item's next one.
#define CLC_COLUMN (get_group_id(0) * get_local_size(0) + get_sub_group_id() * get_max_sub_group_size())
#if CLC_IMAGES
#define CLC_FIRST (get_global_id(1) * lanes * get_global_size(0) + CLC_COLUMN)
#define CLC_STEP get_global_size(0)
#define CLC_BLOCK(image) image, (int2)((int)(CLC_COLUMN * sizeof(clc_element)), (int)get_global_id(1) * lanes)
#define CLC_BLOCK_SOURCE read_only image2d_t
#define CLC_BLOCK_TARGET write_only image2d_t
#else
#define CLC_FIRST ((get_global_id(1) * get_global_size(0) + CLC_COLUMN) * lanes)
#define CLC_STEP get_max_sub_group_size()
#define CLC_BLOCK(buffer) buffer + CLC_FIRST
#define CLC_BLOCK_SOURCE global const clc_element *
#define CLC_BLOCK_TARGET global clc_element *
#endif

CLC_KERNEL void sub_group_block_read(CLC_BLOCK_SOURCE src, global clc_element *dst, int lanes) {
    clc_element own[8];
    if (lanes == 1) own[0] = CLC_EITHER(intel_sub_group_block_read, intel_sub_group_block_read_us)(CLC_BLOCK(src));
    if (lanes == 2) vstore2(CLC_EITHER(intel_sub_group_block_read2, intel_sub_group_block_read_us2)(CLC_BLOCK(src)), 0, own);
    if (lanes == 4) vstore4(CLC_EITHER(intel_sub_group_block_read4, intel_sub_group_block_read_us4)(CLC_BLOCK(src)), 0, own);
    if (lanes == 8) vstore8(CLC_EITHER(intel_sub_group_block_read8, intel_sub_group_block_read_us8)(CLC_BLOCK(src)), 0, own);
    for (int k = 0; k < lanes; k++) dst[CLC_FIRST + k * CLC_STEP + get_sub_group_local_id()] = own[k];
}

CLC_KERNEL void sub_group_block_write(global const clc_element *src, CLC_BLOCK_TARGET dst, int lanes) {
    clc_element own[8];
    for (int k = 0; k < lanes; k++) own[k] = src[CLC_FIRST + k * CLC_STEP + get_sub_group_local_id()];
    if (lanes == 1) CLC_EITHER(intel_sub_group_block_write, intel_sub_group_block_write_us)(CLC_BLOCK(dst), own[0]);
    if (lanes == 2) CLC_EITHER(intel_sub_group_block_write2, intel_sub_group_block_write_us2)(CLC_BLOCK(dst), vload2(0, own));
    if (lanes == 4) CLC_EITHER(intel_sub_group_block_write4, intel_sub_group_block_write_us4)(CLC_BLOCK(dst), vload4(0, own));
    if (lanes == 8) CLC_EITHER(intel_sub_group_block_write8, intel_sub_group_block_write_us8)(CLC_BLOCK(dst), vload8(0, own));
}
