kernel void threshold(global const uchar *src, int src_pitch, global uchar *dst, int dst_pitch, int2 size, uchar level) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < size.x && y < size.y) dst[y * dst_pitch + x] = src[y * src_pitch + x] > level ? 255 : 0;
}
