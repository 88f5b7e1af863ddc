// Samples the image at `origin + step * (x, y)`, times `unit`, and writes the first `channels` components as floats.
// Integers also go to `integers` as they are.
#include "common.h"

#define CLC_READER(name, type, is_integer, to_floats, read)                                                     \
    kernel void name(read_only image2d_t src, sampler_t sampler, CLC_OUTPUT(dst), int2 size, int channels,      \
                     float2 origin, float step, float2 unit, global type *integers) {                           \
        int x = get_global_id(0), y = get_global_id(1);                                                         \
        if (x >= size.x || y >= size.y) return;                                                                 \
        type texel[4];                                                                                          \
        vstore4(read(src, sampler, (origin + step * (float2)(x, y)) * unit), 0, texel);                         \
        for (int c = 0; c < channels; c++) {                                                                    \
            CLC_ROW(float, dst, y)[x * channels + c] = to_floats(texel[c]);                                     \
            if (is_integer) integers[(y * size.x + x) * channels + c] = texel[c];                               \
        }                                                                                                       \
    }

CLC_READER(read_floats, float, 0, as_float, read_imagef)
CLC_READER(read_signed, int, 1, convert_float_rte, read_imagei)
CLC_READER(read_unsigned, uint, 1, convert_float_rte, read_imageui)
