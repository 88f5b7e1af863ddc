kernel void sharpen(global const uchar *src, global uchar *dst, int width, int height, int amount) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    global const uchar *row = src + y * width;
    int edge = 2 * row[x] - row[max(x - 1, 0)] - row[min(x + 1, width - 1)];
    dst[y * width + x] = convert_uchar_sat(row[x] + amount * edge);
}
