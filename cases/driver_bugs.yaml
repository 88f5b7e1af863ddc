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
