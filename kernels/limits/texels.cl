/* One item moves one texel between an image and a buffer of tight rows. `span` holds the width and the height of the
   region, the number of its texels, and whether a channel has 32 bits rather than 8. */

int4 position(int4 origin, uint4 span, uint item) {
    return origin + (int4)(item % span.x, item / span.x % span.y, item / span.x / span.y, 0);
}

uint4 load_texel(global const uint *texels, uint4 span, uint item) {
    return span.w ? vload4(item, texels) : convert_uint4(as_uchar4(texels[item]));
}

void store_texel(global uint *texels, uint4 span, uint item, uint4 texel) {
    if (span.w) vstore4(texel, item, texels);
    else texels[item] = as_uint(convert_uchar4(texel));
}

#define CLC_READS(name, type, lanes)                                                                               \
    kernel void name(read_only type image, global uint *texels, int4 origin, uint4 span) {                         \
        uint item = get_global_id(0);                                                                              \
        if (item < span.z) store_texel(texels, span, item, read_imageui(image, position(origin, span, item).lanes)); \
    }

#define CLC_SAMPLES(name, type, lanes)                                                                             \
    kernel void name(read_only type image, global uint *texels, int4 origin, uint4 span, sampler_t sampler,        \
                     float4 scale, float4 shift) {                                                                 \
        uint item = get_global_id(0);                                                                              \
        float4 centre = convert_float4(position(origin, span, item)) * scale + shift;                              \
        if (item < span.z) store_texel(texels, span, item, read_imageui(image, sampler, centre.lanes));            \
    }

#define CLC_WRITES(name, type, lanes)                                                                              \
    kernel void name(write_only type image, global const uint *texels, int4 origin, uint4 span) {                  \
        uint item = get_global_id(0);                                                                              \
        if (item < span.z) write_imageui(image, position(origin, span, item).lanes, load_texel(texels, span, item)); \
    }

CLC_READS(read_1d, image1d_t, x)
CLC_READS(read_1d_buffer, image1d_buffer_t, x)
CLC_READS(read_2d, image2d_t, xy)
CLC_READS(read_3d, image3d_t, xyzw)
CLC_READS(read_1d_array, image1d_array_t, xy)
CLC_READS(read_2d_array, image2d_array_t, xyzw)

CLC_SAMPLES(sample_1d, image1d_t, x)
CLC_SAMPLES(sample_2d, image2d_t, xy)
CLC_SAMPLES(sample_3d, image3d_t, xyzw)
CLC_SAMPLES(sample_1d_array, image1d_array_t, xy)
CLC_SAMPLES(sample_2d_array, image2d_array_t, xyzw)

CLC_WRITES(write_1d, image1d_t, x)
CLC_WRITES(write_1d_buffer, image1d_buffer_t, x)
CLC_WRITES(write_2d, image2d_t, xy)
CLC_WRITES(write_1d_array, image1d_array_t, xy)
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_2d_image_array_writes)
CLC_WRITES(write_2d_array, image2d_array_t, xyzw)
#endif
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
CLC_WRITES(write_3d, image3d_t, xyzw)
#endif
