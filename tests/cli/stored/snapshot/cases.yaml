cases:
  - name: doubled
    expect: snapshot
    inputs:
      src: {pattern: noise, size: [8, 4], depth: f32, seed: 1}
    outputs:
      dst: {starts_as: src, tolerance: {ulp: 1}}
    matrix: {gain: [2, 4]}
    kernel:
      source: "kernel void k(global float *dst, float gain) { dst[get_global_id(0)] *= gain; }"
      launches:
        - {name: k, global: [32], args: [dst, {float: gain}]}
