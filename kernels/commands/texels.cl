// A region of an RGBA image of bytes, as a kernel sees it, in tight rows.
kernel void read_texels(read_only image2d_t src, global uchar *dst, int2 origin) {
    const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    int2 position = (int2)(get_global_id(0), get_global_id(1));
    uint4 texel = read_imageui(src, sampler, origin + position);
    vstore4(convert_uchar4(texel), position.y * get_global_size(0) + position.x, dst);
}
