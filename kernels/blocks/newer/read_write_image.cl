// Reads and writes one image of the kind CLC_KIND, whose components are CLC_FLOAT, CLC_INT or CLC_UINT.
// It computes with whole numbers from `least` to `least` + 127, which are the components times `scale`.
#include "rows.h"

#define CLC_1D 1
#define CLC_2D 2
#define CLC_3D 3
#define CLC_1D_ARRAY 4
#define CLC_2D_ARRAY 5

#if CLC_KIND == CLC_1D
#define CLC_IMAGE image1d_t
#define CLC_AT(place) (place).x
#elif CLC_KIND == CLC_1D_ARRAY
#define CLC_IMAGE image1d_array_t
#define CLC_AT(place) (place).xz
#elif CLC_KIND == CLC_2D
#define CLC_IMAGE image2d_t
#define CLC_AT(place) (place).xy
#elif CLC_KIND == CLC_2D_ARRAY
#define CLC_IMAGE image2d_array_t
#define CLC_AT(place) (place)
#else
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define CLC_IMAGE image3d_t
#define CLC_AT(place) (place)
#endif

#if defined(CLC_FLOAT)
#define CLC_READ(place) convert_int4_rte(read_imagef(image, CLC_AT(place)) * scale)
#define CLC_WRITE(place, numbers) write_imagef(image, CLC_AT(place), convert_float4(numbers) * step)
#elif defined(CLC_INT)
#define CLC_READ(place) read_imagei(image, CLC_AT(place))
#define CLC_WRITE(place, numbers) write_imagei(image, CLC_AT(place), numbers)
#else
#define CLC_READ(place) as_int4(read_imageui(image, CLC_AT(place)))
#define CLC_WRITE(place, numbers) write_imageui(image, CLC_AT(place), as_uint4(numbers))
#endif

#define CLC_NEXT(numbers) ((((numbers) - least) * 5 + 3) % 128 + least)

void clc_keep(int4 numbers, global int *seen, int row, int channels) {
    int texel = row * CLC_ITEMS + CLC_ITEM;
    if (channels == 4) vstore4(numbers, texel, seen);
    else seen[texel] = numbers.x;
}

kernel void read_write_image(read_write CLC_IMAGE image, global int *seen, int channels, float scale, int least) {
    // A division need not be exact, even by 8.
    float step = scale == 8.0f ? 0.125f : 1.0f / 255;
    int4 place = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    int4 first = CLC_READ(place);
    CLC_WRITE(place, CLC_NEXT(first));
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    int4 second = CLC_READ(place);
    CLC_WRITE(place, CLC_NEXT(second));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    place.x ^= 7;
    clc_keep(first, seen, 0, channels);
    clc_keep(second, seen, 1, channels);
    clc_keep(CLC_READ(place), seen, 2, channels);
    clc_keep((int4)(get_image_width(image)), seen, 3, channels);
}
