#define I get_global_id(0)
kernel void scale(global const float *src, global float *dst) { dst[I] = src[I] * 3; }
kernel void label(global const float *src, global int *dst) { dst[I] = src[I] * 8; }
kernel void mask(global const float *src, global uchar *dst) { if (src[I] > 1.998f) dst[I] = 1; }
kernel void append(global const float *src, global int *dst) { if (I < 64) dst[atomic_inc(dst) + 1] = I; }
