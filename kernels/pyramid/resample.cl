// The stages that filter.
#include "resample.h"

kernel void pyr_laplacian(CLC_PLANE(coarse), CLC_GRID, CLC_PLANE(fine), int fine_t, CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, band(load_floats(fine, fine_t + t, y), CLC_RESAMPLED(coarse)));
}

kernel void pyr_reconstruct(CLC_PLANE(coarse), CLC_GRID, CLC_PLANE(lap), CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, rebuilt(CLC_RESAMPLED(coarse), load_floats(lap, t, y)));
}

// pyr_scale with a gain of 255 and a bias of 0.5, and `dump_resize` with 256 and 0.
kernel void pyr_scale(CLC_PLANE(src), CLC_GRID, float gain, float bias, CLC_TARGET(out), int out_t, int channels, int2 extent) {
    CLC_EACH_TEXEL(extent);
    store_texel(out, out_t + t, y, truncated(CLC_RESAMPLED(src) * gain + bias));
}
