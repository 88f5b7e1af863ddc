format: 1
cases:
  - name: sound
    op: lut
    inputs: &inputs {src: {pattern: noise, size: [8, 2]}, table: {pattern: noise, size: [256, 1], seed: 2}}
    variants: [plain]
  - name: within_a_bound
    op: box_filter
    inputs: {src: {pattern: noise, size: [8, 3], depth: f32}}
    params: {ksize: [3, 3]}
    variants: [plain]
    math: [default]
  - name: wrong
    op: lut
    inputs: *inputs
    kernel:
      source: "kernel void k(global const uchar *src, global uchar *dst) { dst[get_global_id(0)] = src[get_global_id(0)]; }"
      launches: [{name: k, global: [16], args: [src, dst]}]
  - name: stray
    op: lut
    inputs: *inputs
    kernel:
      source: "kernel void k(global const uchar *src, global uchar *dst) { dst[get_global_id(0) + 1] = src[get_global_id(0)]; }"
      launches: [{name: k, global: [16], args: [src, dst]}]
  - name: refused
    op: lut
    inputs: *inputs
    kernel:
      source: "kernel void k(global const uchar *src, global uchar *dst) { dst[0] = missing; }"
      launches: [{name: k, global: [16], args: [src, dst]}]
