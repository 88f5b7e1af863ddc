kernel void apply(global const uchar *src, int src_pitch, int src_offset, global const uchar *table,
                  global uchar *dst, int dst_pitch, int dst_offset, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    for (int c = x * CHANNELS; c < (x + 1) * CHANNELS; c++)
        dst[dst_offset + y * dst_pitch + c] = table[src[src_offset + y * src_pitch + c]];
}
