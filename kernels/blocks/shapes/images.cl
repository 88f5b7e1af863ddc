// Choices between image objects. A compiler may not merge two reads into one read of a chosen image.
#include "shape.h"

#define CLC_IMAGES read_only image2d_t first, read_only image2d_t second, read_only image2d_t third, read_only image2d_t fourth

constant sampler_t clc_edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t clc_black = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void shape_switch_over_images(CLC_SHAPE, CLC_IMAGES) {
    uint value = src[get_global_id(0)];
    int2 place = (int2)(value >> 8 & 3, 0);
    uint4 texel;
    switch (value % 5) {
        case 0: texel = read_imageui(first, clc_edge, place); break;
        case 1: texel = read_imageui(second, clc_edge, place); break;
        case 2: texel = read_imageui(third, clc_edge, place); break;
        case 3: texel = read_imageui(fourth, clc_edge, place); break;
        default: texel = 0;
    }
    dst[get_global_id(0)] = value ^ as_uint(convert_uchar4(texel));
}

uint clc_texel(read_only image2d_t image, sampler_t sampler, int column) {
    return as_uint(convert_uchar4(read_imageui(image, sampler, (int2)(column, 0))));
}

uint clc_pair(read_only image2d_t near, read_only image2d_t far, int column) {
    return CLC_MIX(clc_texel(near, clc_edge, column), clc_texel(far, clc_black, column));
}

kernel void shape_images_through_functions(CLC_SHAPE, CLC_IMAGES) {
    uint value = src[get_global_id(0)];
    for (int round = 0; round < rounds; round++) {
        int column = (int)(value % 6) - 1;
        value += value & 64 ? clc_pair(first, fourth, column) : clc_pair(third, second, column);
    }
    dst[get_global_id(0)] = value;
}
