kernel void apply_gamma(global const float *src, global float *dst, int width, int height, float gamma) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    dst[y * width + x] = pow(src[y * width + x], gamma);
}
