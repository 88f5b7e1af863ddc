// Measures a device's bandwidth. Buffers are whole, aligned runs of 16 bytes.
kernel void copy_words(global const uint4 *restrict src, global uint4 *restrict dst, int run) {
    int first = get_global_id(0) * run;
    for (int i = first; i < first + run; i++) dst[i] = src[i];
}
