// Reads, writes and queries for one kind of image object, which CLC_KIND names.
// CLC_DEPTH is for a depth image, CLC_HALF for the functions on halves, and CLC_WRITES if the device writes this kind.
#include "common.h"

#define CLC_1D 1
#define CLC_2D 2
#define CLC_3D 3
#define CLC_1D_ARRAY 4
#define CLC_2D_ARRAY 5

#if CLC_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#if CLC_KIND == CLC_3D && CLC_WRITES
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#if CLC_KIND == CLC_2D_ARRAY && defined(cles_khr_2d_image_array_writes)
#pragma OPENCL EXTENSION cles_khr_2d_image_array_writes : enable
#endif

// A depth image has a type of its own, and takes one component.
#if CLC_DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#define CLC_COLOUR_OR_DEPTH(colour, depth) depth
#else
#define CLC_COLOUR_OR_DEPTH(colour, depth) colour
#endif

// A place is a column, a row, a slice or layer, and 0. CLC_AT takes the coordinates that this kind has.
// CLC_SIZES gives the height, the depth, the array's size and the four of get_image_dim, with 0 for what it lacks.
#if CLC_KIND == CLC_1D
#define CLC_IMAGE image1d_t
#define CLC_AT(place) (place).x
#define CLC_SIZES(image) 0, 0, 0, (int4)(0)
#elif CLC_KIND == CLC_1D_ARRAY
#define CLC_IMAGE image1d_array_t
#define CLC_AT(place) (place).xz
#define CLC_SIZES(image) 0, 0, (int)get_image_array_size(image), (int4)(0)
#elif CLC_KIND == CLC_2D
#define CLC_IMAGE CLC_COLOUR_OR_DEPTH(image2d_t, image2d_depth_t)
#define CLC_AT(place) (place).xy
#define CLC_SIZES(image) get_image_height(image), 0, 0, get_image_dim(image), 0, 0
#elif CLC_KIND == CLC_2D_ARRAY
#define CLC_IMAGE CLC_COLOUR_OR_DEPTH(image2d_array_t, image2d_array_depth_t)
#define CLC_AT(place) (place)
#define CLC_SIZES(image) get_image_height(image), 0, (int)get_image_array_size(image), get_image_dim(image), 0, 0
#else
#define CLC_IMAGE image3d_t
#define CLC_AT(place) (place)
#define CLC_SIZES(image) get_image_height(image), get_image_depth(image), 0, get_image_dim(image)
#endif

// The pixels of a picture of `size` fill an image whose layers have `sides`.
#define CLC_PICTURE int2 size, int2 sides
#define CLC_PIXEL                                   \
    int x = get_global_id(0), y = get_global_id(1); \
    if (x >= size.x || y >= size.y) return;         \
    int index = y * size.x + x
#define CLC_PLACE (int4)(index % sides.x, index / sides.x % sides.y, index / sides.x / sides.y, 0)

// Stores the components of `texel` that have a bit in `mask`.
#define CLC_KEEP(type)                                                            \
    int kept = (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1);  \
    global type *out = CLC_ROW(type, dst, y) + x * kept;                          \
    if (mask & 1) *out++ = texel.x;                                               \
    if (mask & 2) *out++ = texel.y;                                               \
    if (mask & 4) *out++ = texel.z;                                               \
    if (mask & 8) *out = texel.w

// Reads without a sampler came with OpenCL C 1.2.
#if __OPENCL_C_VERSION__ >= 120
#define CLC_LOADER(name, type, vector, read)                                                 \
    kernel void name(read_only CLC_IMAGE image, CLC_OUTPUT(dst), int mask, CLC_PICTURE) {    \
        CLC_PIXEL;                                                                           \
        int4 place = CLC_PLACE;                                                              \
        vector texel = read(image, CLC_AT(place));                                           \
        CLC_KEEP(type);                                                                      \
    }
#else
#define CLC_LOADER(name, type, vector, read)
#endif

#define CLC_SAMPLER(name, type, vector, read)                                                              \
    kernel void name(read_only CLC_IMAGE image, sampler_t sampler, global const float4 *places,            \
                     int integer_coords, CLC_OUTPUT(dst), int mask, int2 size) {                           \
        CLC_PIXEL;                                                                                         \
        float4 spot = places[index];                                                                       \
        int4 whole = convert_int4(spot);                                                                   \
        vector texel;                                                                                      \
        if (integer_coords) texel = read(image, sampler, CLC_AT(whole));                                   \
        else texel = read(image, sampler, CLC_AT(spot));                                                   \
        CLC_KEEP(type);                                                                                    \
    }

// OpenCL does not say which component an intensity or luminance image takes, so `reds` of them are made equal.
#if CLC_WRITES
#define CLC_STORER(name, type, vector, write)                                                \
    kernel void name(CLC_INPUT(src), write_only CLC_IMAGE image, int reds, CLC_PICTURE) {    \
        CLC_PIXEL;                                                                           \
        int4 place = CLC_PLACE;                                                              \
        vector colour = vload4(x, CLC_ROW(const type, src, y));                              \
        if (reds >= 3) colour.yz = colour.xx;                                                \
        if (reds == 4) colour.w = colour.x;                                                  \
        write(image, CLC_AT(place), CLC_COLOUR_OR_DEPTH(colour, colour.x));                  \
    }
#define CLC_TARGET write_only
#else
#define CLC_STORER(name, type, vector, write)
#define CLC_TARGET read_only
#endif

#if CLC_HALF
CLC_LOADER(image_load_half, half, half4, read_imageh)
CLC_SAMPLER(image_sample_half, half, half4, read_imageh)
CLC_STORER(image_store_half, half, half4, write_imageh)
#else
CLC_LOADER(image_load_float, float, float4, read_imagef)
CLC_SAMPLER(image_sample_float, float, float4, read_imagef)
CLC_STORER(image_store_float, float, float4, write_imagef)
#endif

#if !CLC_HALF && !CLC_DEPTH
CLC_LOADER(image_load_int, int, int4, read_imagei)
CLC_SAMPLER(image_sample_int, int, int4, read_imagei)
CLC_STORER(image_store_int, int, int4, write_imagei)
CLC_LOADER(image_load_uint, uint, uint4, read_imageui)
CLC_SAMPLER(image_sample_uint, uint, uint4, read_imageui)
CLC_STORER(image_store_uint, uint, uint4, write_imageui)
#endif

// The constants' values are the driver's own, so an answer is given as its place in these lists, or as -1.
constant int clc_orders[] = {
    CLK_R, CLK_RG, CLK_RGBA, CLK_BGRA, CLK_A, CLK_RA, CLK_RGB, CLK_ARGB, CLK_INTENSITY, CLK_LUMINANCE,
    CLK_Rx, CLK_RGx, CLK_RGBx, CLC_COLOUR_OR_DEPTH(-1, CLK_DEPTH)};
constant int clc_types[] = {
    CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_SNORM_INT8, CLK_SNORM_INT16,
    CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32, CLK_SIGNED_INT8, CLK_SIGNED_INT16, CLK_SIGNED_INT32,
    CLK_HALF_FLOAT, CLK_FLOAT, CLK_UNORM_SHORT_565, CLK_UNORM_SHORT_555, CLK_UNORM_INT_101010};

#define CLC_FIND(list, wanted, found) \
    found = -1;                       \
    for (int k = 0; k < (int)(sizeof(list) / sizeof(int)); k++) if (list[k] == wanted) found = k
#define CLC_ANSWER(image, row)                                         \
    vstore8((int8)(get_image_width(image), CLC_SIZES(image)), 0, row); \
    CLC_FIND(clc_orders, get_image_channel_order(image), row[8]);      \
    CLC_FIND(clc_types, get_image_channel_data_type(image), row[9])

kernel void image_query(read_only CLC_IMAGE source, CLC_TARGET CLC_IMAGE target, CLC_OUTPUT(dst)) {
    CLC_ANSWER(source, CLC_ROW(int, dst, 0));
    CLC_ANSWER(target, CLC_ROW(int, dst, 1));
}
