format: 1
about: The smallest kernels that have shown a bug in some driver.
cases:
  - name: select_after_saturating_to_char
    about: rusticl 22.3 crashes on this, but not on the conversion alone.
    inputs:
      src: {values: [1.5, -3, 300], depth: f32}
    expect:
      dst: {values: [2, -3, 127], depth: i8}
    kernel:
      source: |
        kernel void narrow(global const float *src, global char *dst) {
            float value = src[get_global_id(0)];
            dst[get_global_id(0)] = value != value ? 0 : convert_char_sat_rte(value);
        }
      launches:
        - {name: narrow, global: [3], args: [src, dst]}

  - name: image_functions_in_opencl_c_1_2
    about: PoCL 7.1 builds this only without the option.
    inputs:
      src: {values: [1, 2, 3, 250], depth: u8}
    expect:
      dst: {values: [1, 2, 3, 250], depth: u8}
    kernel:
      source: |
        kernel void read_texel(read_only image2d_t src, global uchar *dst) {
            vstore4(convert_uchar4(read_imageui(src, (int2)(0))), 0, dst);
        }
      options: -cl-std=CL1.2
      launches:
        - {name: read_texel, global: [1], args: [{image: src, order: rgba, type: unsigned_int8}, dst]}
