// Planes as runs of 8-byte texels, in image objects or with CLC_BUFFERS in buffers.
// A plane's size counts bytes across and rows down. A half plane is written in texels of 4 bytes.
#pragma once
#include "common.h"

#if CLC_BUFFERS

#define CLC_PLANE(plane) global const uchar *restrict plane, int2 plane##_size
#define CLC_TARGET(plane) global uchar *restrict plane, int2 plane##_size
#define CLC_TEXEL(type, plane, t, row) ((global type *)(plane + (row) * plane##_size.x))[t]
#define load_texel(plane, t, row) \
    as_uchar8(CLC_TEXEL(const uint2, plane, clamp(t, 0, plane##_size.x / 8 - 1), clamp(row, 0, plane##_size.y - 1)))
#define load_byte(plane, byte, row) plane[(uint)((row) * plane##_size.x + (byte))]
#define load_half_plane_byte load_byte
#define store_texel(plane, t, row, bytes) CLC_TEXEL(uint2, plane, t, row) = as_uint2(bytes)
#define store_half_texel(plane, t, row, bytes) CLC_TEXEL(uint, plane, t, row) = as_uint(bytes)

#else

constant sampler_t clc_nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

#define CLC_PLANE(plane) read_only image2d_t plane, int2 plane##_size
#define CLC_TARGET(plane) write_only image2d_t plane, int2 plane##_size
#define load_texel(plane, t, row) as_uchar8(convert_ushort4(read_imageui(plane, clc_nearest, (int2)(t, row))))
#define load_byte(plane, byte, row) read_imageui(plane, clc_nearest, (int2)(byte, row)).x
#define load_half_plane_byte(plane, byte, row) lane(read_imageui(plane, clc_nearest, (int2)((byte) / 4, row)), (byte) % 4)
#define store_texel(plane, t, row, bytes) write_imageui(plane, (int2)(t, row), convert_uint4(as_ushort4(bytes)))
#define store_half_texel(plane, t, row, bytes) write_imageui(plane, (int2)(t, row), convert_uint4(bytes))

CLC_INLINE uint lane(uint4 texel, int k) {
    return k == 0 ? texel.x : k == 1 ? texel.y : k == 2 ? texel.z : texel.w;
}

#endif

#define CLC_PASS_PLANE(plane) plane, plane##_size
#define load_floats(plane, t, row) convert_float8(load_texel(plane, t, row))

// Declares the item's texel `t` and row `y`, and leaves unless they lie within `extent`.
#define CLC_EACH_TEXEL(extent)                       \
    int t = get_global_id(0), y = get_global_id(1); \
    if (t >= (extent).x || y >= (extent).y) return

// fmax turns NaN into 0.
CLC_INLINE uchar8 truncated(float8 values) {
    return convert_uchar8(fmin(fmax(values, 0.0f), 255.0f));
}

CLC_INLINE uchar8 rounded(float8 values) {
    return truncated(values + 0.5f);
}
