// Is built with each standard option. It gives no warnings, for -Werror.
// A row for a demand holds 1 if the demand is met, or if it has no bit in `binding`.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef struct {
    uint words[6];
} clc_trail;

void clc_mix(clc_trail *trail) {
    for (uint turn = 0; turn < 5; turn++) {
        uint word = trail->words[turn];
        trail->words[turn + 1] = ((word ^ (word >> 7)) * 40503u) ^ turn;
    }
}

#define CLC_PUT(value) dst[16 * row++ + item] = (value)
#define CLC_DEMAND(holds) CLC_PUT((holds) || !((binding >> demand) & 1)), demand++

kernel void build_options(global const float *floats, global uint *dst, int binding) {
    local uint passed[2];
    uint item = get_global_id(0), row = 0, demand = 0;
    clc_trail trail;
    trail.words[0] = item;
    clc_mix(&trail);
    passed[get_local_id(0)] = trail.words[5];
    barrier(CLK_LOCAL_MEM_FENCE);
    CLC_PUT(trail.words[5]);
    CLC_PUT(passed[1 - get_local_id(0)]);

    float not_a_number = floats[0], infinite = floats[1], minus_zero = floats[2], minus_three = floats[3];
    float least_normal = floats[4], one = floats[5], large = floats[6], hundred = floats[7];
    CLC_PUT(convert_uint_rte((item * one * 1.5f + 0.25f) * 4.0f));
#ifdef __FAST_RELAXED_MATH__
    CLC_PUT(1);
#else
    CLC_PUT(0);
#endif
    CLC_DEMAND(isnan(not_a_number) && !(not_a_number <= one) && !(not_a_number > one) && isinf(infinite));
    CLC_DEMAND((as_uint(infinite * 0.0f) << 1) > 0xff000000u && (as_uint(infinite - infinite) << 1) > 0xff000000u);
    CLC_DEMAND(as_uint(minus_zero + 0.0f) == 0 && as_uint(minus_three * 0.0f) == 0x80000000u);
    CLC_DEMAND(as_uint(least_normal * 0.5f) == 0x400000u);
    CLC_DEMAND((one + large) - large == 0.0f);
    CLC_DEMAND(abs_diff(as_uint(sin(hundred)), 0xbf01a12eu) <= 4);
#ifdef cl_khr_fp64
    CLC_DEMAND(sizeof(1.0) == 8 && one * 16777217.0 != 16777216.0f);
    CLC_DEMAND(sizeof(1.0) == 4 && one * 16777217.0 == 16777216.0f);
#else
    CLC_DEMAND(0);
    CLC_DEMAND(1);
#endif
}
