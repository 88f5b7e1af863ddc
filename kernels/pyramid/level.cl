// Both pictures' bands, their blend and its reconstruction in one launch, on buffers.
// With CLC_ROWS the launch also copies some of the output's sides.
#include "resample.h"
#ifdef CLC_ROWS
#include "sides.h"
#endif

kernel void pyr_level(CLC_PLANE(coarse), CLC_GRID, global const uchar *restrict coarse_a, global const uchar *restrict coarse_b,
                      CLC_PLANE(fine_a), int a_t, CLC_PLANE(fine_b), int b_t,
#if CLC_SEAM
                      CLC_PLANE(mask), global const float *restrict shares,
#else
                      global const float *restrict mask,
#endif
                      CLC_TARGET(band_a), CLC_TARGET(band_b), CLC_TARGET(blend), CLC_TARGET(out), int2 extent
#ifdef CLC_ROWS
                      , CLC_SIDE_WORK, int fills_window
#endif
) {
#ifdef CLC_ROWS
    CLC_EACH_TEXEL_OR_COPY(extent);
#else
    CLC_EACH_TEXEL(extent);
#endif
    // The three coarse planes have one size, so the compiler works out each position once.
    int2 coarse_a_size = coarse_size, coarse_b_size = coarse_size;
    int channels = CLC_CHANNELS;
    uchar8 a = band(load_floats(fine_a, a_t + t, y), CLC_RESAMPLED(coarse_a));
    uchar8 b = band(load_floats(fine_b, b_t + t, y), CLC_RESAMPLED(coarse_b));
#if CLC_SEAM
    float8 weights = seam_weights(CLC_PASS_PLANE(mask), shares, t, y, channels);
#else
    float8 weights = column_weights(mask, t, channels);
#endif
    uchar8 both = mixed(convert_float8(a), convert_float8(b), weights);
    uchar8 result = rebuilt(CLC_RESAMPLED(coarse), convert_float8(both));
    store_texel(band_a, t, y, a);
    store_texel(band_b, t, y, b);
    store_texel(blend, t, y, both);
    store_texel(out, t, y, result);
#ifdef CLC_ROWS
    if (fills_window) store_texel(panorama, left_place.y + t, y, result);
#endif
}
