// `extent` may reach past `out`, because the half-size output is padded.
#include "texels.h"

constant float clc_taps[5] = {0.134f, 0.130f, 0.119f, 0.102f, 0.082f};

CLC_INLINE float8 gauss_column(CLC_PLANE(src), int t, int y) {
    float8 sum = 0;
    CLC_UNROLL_ROWS
    for (int d = -4; d <= 4; d++) sum += load_floats(src, t, y + d) * clc_taps[abs(d)];
    return sum;
}

CLC_INLINE uchar8 gauss_row(float4 left, float8 own, float4 right) {
    float v[16];
    vstore4(left, 0, v), vstore8(own, 0, v + 4), vstore4(right, 0, v + 12);
    float8 sum = own * clc_taps[0];
    #pragma unroll
    for (int d = 1; d <= 4; d++) sum = sum + vload8(0, v + 4 - d) * clc_taps[d] + vload8(0, v + 4 + d) * clc_taps[d];
    return rounded(sum);
}

CLC_INLINE ushort8 fixed_point(float8 column) {
    return convert_ushort8(column * 128);
}

// With CLC_LOCAL_FORM, neighbours come through `room`: a row of texels for each row of the group, and one more
// on either side.
kernel void mask_gauss(CLC_PLANE(src), int2 extent, CLC_TARGET(out)
#if CLC_HALF
                       , CLC_TARGET(halved)
#endif
#if CLC_LOCAL_FORM
                       , local ushort *room
#endif
) {
    int t = get_global_id(0), y = get_global_id(1);
    float8 own = gauss_column(CLC_PASS_PLANE(src), t, y);
#if CLC_LOCAL_FORM
    int item = get_local_id(0), last = get_local_size(0) - 1;
    local ushort *slot = room + 8 * (get_local_id(1) * (last + 3) + item + 1);
    vstore8(fixed_point(own), 0, slot);
    if (item == 0) vstore8(fixed_point(gauss_column(CLC_PASS_PLANE(src), t - 1, y)), 0, slot - 8);
    if (item == last) vstore8(fixed_point(gauss_column(CLC_PASS_PLANE(src), t + 1, y)), 0, slot + 8);
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 left = convert_float4(vload4(0, t == 0 ? slot : slot - 4)) * 0x1p-7f, right = convert_float4(vload4(0, slot + 8)) * 0x1p-7f;
#else
    float4 left = gauss_column(CLC_PASS_PLANE(src), t - 1, y).hi, right = gauss_column(CLC_PASS_PLANE(src), t + 1, y).lo;
#endif
    if (t >= extent.x || y >= extent.y) return;
    uchar8 result = gauss_row(left, own, right);
    if (8 * t < out_size.x && y < out_size.y) store_texel(out, t, y, result);
#if CLC_HALF
    if (y % 2 == 0) store_half_texel(halved, t, y / 2, result.even);
#endif
}
