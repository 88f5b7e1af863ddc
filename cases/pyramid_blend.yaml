format: 1
anchors:
  noise: &noise
    y0: {pattern: noise, size: [88, 22], seed: 1}
    uv0: {pattern: noise, size: [44, 11], channels: 2, seed: 2}
    y1: {pattern: noise, size: [80, 22], seed: 3}
    uv1: {pattern: noise, size: [40, 11], channels: 2, seed: 4}
  columns: &columns {out_width: 136, merge0_x: 24, merge1_x: 8, merge_width: 56, window_x: 24, window_width: 56, valid0_x: 8, valid1_end: 80}
  left: &left {file: photos/chelsea.png, crop: [0, 0, 288, 296]}
  right: &right {file: photos/chelsea.png, crop: [160, 4, 288, 296]}
  views: &views
    y0: {<<: *left, plane: y}
    uv0: {<<: *left, plane: uv}
    y1: {<<: *right, plane: y}
    uv1: {<<: *right, plane: uv}
  large_left: &large_left {file: photos/chelsea.png, extend: [7168, 2164], crop: [0, 0, 3840, 2160]}
  large_right: &large_right {<<: *large_left, crop: [3328, 4, 3840, 2160]}
cases:
  - name: levels
    about: The overlap's levels need padding, half its height is odd, and columns at both ends stay 0.
    op: pyramid_blend
    inputs: *noise
    params: *columns
    matrix: &levels
      levels: [1, 2, 3, 4]
      seam: [false, true]
      scale:
        global: {}
        local: {scale_mode: local, window_width: 72}

  - name: columns
    op: pyramid_blend
    inputs: *noise
    params: {<<: *columns, scale_mode: local}
    variants: [plain, fast]
    matrix:
      change:
        none: {}
        global: {scale_mode: global}
        out_width: {out_width: 96}
        merge0_x: {merge0_x: 8}
        merge1_x: {merge1_x: 24}
        merge_width: {merge_width: 8, seam: true, out_width: 144}
        window_x: {window_x: 16}
        window_width: {window_width: 8}
        valid0_x: {valid0_x: 24}
        valid1_end: {valid1_end: 64}

  - name: luma_alone_with_the_default_window
    op: pyramid_blend
    inputs:
      y0: {pattern: noise, size: [64, 6], seed: 1}
      y1: {pattern: ramp, size: [56, 6]}
    params: {out_width: 72}

  - name: gpu_shape
    about: The seam is longer than one batch of rows.
    op: pyramid_blend
    inputs:
      y0: {pattern: noise, size: [88, 66], seed: 1}
      y1: {pattern: noise, size: [80, 66], seed: 3}
    params: {<<: *columns, levels: 2, seam: true, out_width: 104}
    variants: [fast_gpu]

  - name: gpu_shape_four_levels
    about: Six launches share the copying of the sides.
    op: pyramid_blend
    inputs:
      y0: {pattern: noise, size: [88, 66], seed: 1}
      y1: {pattern: noise, size: [80, 66], seed: 3}
    params: {<<: *columns, levels: 4, seam: true}
    variants: [fast_gpu]

  - name: gpu_shape_small
    about: Small enough for a simulator.
    op: pyramid_blend
    inputs: *noise
    params: {<<: *columns, levels: 2, seam: true}
    variants: [fast_gpu]

  - name: math_modes
    op: pyramid_blend
    inputs: *noise
    params: {<<: *columns, levels: 2}
    variants: [plain]
    math: [default]
    matrix:
      seam: [false, true]

  - name: photograph_with_a_seam
    about: Two views of one photograph, four rows out of register.
    op: pyramid_blend
    inputs: *views
    params: &panorama {out_width: 448, levels: 4, seam: true, merge0_x: 160, merge1_x: 0, merge_width: 128, window_x: 160, window_width: 128, valid0_x: 0, valid1_end: 288}

  - name: photograph
    op: pyramid_blend
    inputs: *views
    params: {<<: *panorama, seam: false}

  - name: every_level
    op: pyramid_blend
    tier: full
    inputs: *noise
    params: *columns
    math: [strict, default, relaxed]
    matrix: {<<: *levels, y0.pattern: [noise, ramp, extremes], merge0_x: [8, 24]}

  - name: every_gpu_level
    op: pyramid_blend
    tier: full
    inputs: *noise
    params: *columns
    variants: [fast_gpu]
    matrix: {<<: *levels, valid0_x: [0, 24]}

  - name: large
    op: pyramid_blend
    tier: full
    inputs:
      y0: {<<: *large_left, plane: y}
      uv0: {<<: *large_left, plane: uv}
      y1: {<<: *large_right, plane: y}
      uv1: {<<: *large_right, plane: uv}
    params: {out_width: 7168, levels: 4, merge0_x: 3328, merge1_x: 0, merge_width: 512, window_x: 3328, window_width: 512, valid0_x: 0, valid1_end: 3840}
    matrix:
      seam: [true, false]
