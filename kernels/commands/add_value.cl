// The blocks for builds define VALUE, each in its own way.
kernel void add_value(global const uchar *src, global uchar *dst) {
    dst[get_global_id(0)] = (uchar)(src[get_global_id(0)] + VALUE);
}
