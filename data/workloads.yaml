format: 1
about: What `clconform bench` times. It changes each workload's size, and keeps the blender's overlap at 512 columns.
anchors:
  bytes: &bytes
    src: {pattern: noise, size: [3840, 2160], seed: 1}
  pictures: &pictures
    y0: {pattern: noise, size: [3840, 2160], seed: 1}
    uv0: {pattern: noise, size: [1920, 1080], channels: 2, seed: 2}
    y1: {pattern: noise, size: [3840, 2160], seed: 3}
    uv1: {pattern: noise, size: [1920, 1080], channels: 2, seed: 4}
  blend: &blend {levels: 4, out_width: 7168, merge0_x: 3328, merge1_x: 0, merge_width: 512, window_x: 3328, window_width: 512, valid0_x: 0, valid1_end: 3840}
cases:
  - {name: lut_u8, op: lut, inputs: {<<: *bytes, table: {pattern: noise, size: [256, 1], seed: 2}}}
  - {name: box_3x3_u8, op: box_filter, inputs: *bytes, params: {ksize: [3, 3]}}
  - {name: box_5x5_u8, op: box_filter, inputs: *bytes, params: {ksize: [5, 5]}}
  - {name: box_15x15_u8, op: box_filter, inputs: *bytes, params: {ksize: [15, 15]}}
  - {name: sobel_3_u8, op: sobel, inputs: *bytes, params: {aperture: 3}}
  - {name: sobel_7_u8, op: sobel, inputs: *bytes, params: {aperture: 7}}
  - {name: harris_3_3_u8, op: corner_harris, inputs: *bytes}
  - {name: min_eigen_3_3_u8, op: corner_min_eigen, inputs: *bytes}
  - {name: clahe_8x8_u8, op: clahe, inputs: *bytes, params: {clip_limit: 2}}
  - name: clahe_8x8_12_bits
    op: clahe
    inputs: {src: {pattern: noise, size: [3840, 2160], depth: u16, range: [0, 4095]}}
    params: {clip_limit: 2}
  - {name: box_3x3_u8_c3, op: box_filter, inputs: {src: {pattern: noise, size: [3840, 2160], channels: 3}}, params: {ksize: [3, 3]}}
  - name: lut_u8_c4
    op: lut
    inputs:
      src: {pattern: noise, size: [3840, 2160], channels: 4}
      table: {pattern: noise, size: [256, 1], channels: 4, seed: 2}
  - {name: box_3x3_f32, op: box_filter, inputs: {src: {pattern: noise, size: [3840, 2160], depth: f32}}, params: {ksize: [3, 3]}}
  - {name: blend_4_levels, op: pyramid_blend, inputs: *pictures, params: *blend}
  - {name: blend_4_levels_seam, op: pyramid_blend, inputs: *pictures, params: {<<: *blend, seam: true}}
