// Samples the image at `origin + step * (x, y)`, times `unit`, and writes the first `channels` components as floats.
#include "common.h"

#define CLC_READER(name, read)                                                                                  \
    kernel void name(read_only image2d_t src, sampler_t sampler, CLC_OUTPUT(dst), int2 size, int channels,      \
                     float2 origin, float step, float2 unit) {                                                  \
        int x = get_global_id(0), y = get_global_id(1);                                                         \
        if (x >= size.x || y >= size.y) return;                                                                 \
        float texel[4];                                                                                         \
        vstore4(convert_float4(read(src, sampler, (origin + step * (float2)(x, y)) * unit)), 0, texel);         \
        for (int c = 0; c < channels; c++) CLC_ROW(float, dst, y)[x * channels + c] = texel[c];                 \
    }

CLC_READER(read_floats, read_imagef)
CLC_READER(read_signed, read_imagei)
CLC_READER(read_unsigned, read_imageui)
