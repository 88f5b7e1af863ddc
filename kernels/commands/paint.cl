// For RGBA images of bytes. `shift` reaches past the edges of `src`, so that the sampler shows.
kernel void paint(write_only image2d_t dst, read_only image2d_t src, sampler_t sampler, int2 shift, uint key) {
    int2 position = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(dst, position, (read_imageui(src, sampler, position + shift) + key) & 255);
}
