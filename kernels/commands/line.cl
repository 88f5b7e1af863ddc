// As texels.cl, for a 1D image over a buffer.
kernel void read_line(read_only image1d_buffer_t src, global uchar *dst, int2 origin) {
    int x = get_global_id(0);
    vstore4(convert_uchar4(read_imageui(src, origin.x + x)), x, dst);
}
