format: 1
about: Sizes count pixels of the plane at hand, and suit both Y (1 channel) and UV (2 channels).
anchors:
  plane: &plane {pattern: noise, size: [40, 13], seed: 1}
  other: &other {pattern: noise, size: [40, 13], seed: 2}
  coarse: &coarse {pattern: noise, size: [20, 7], seed: 3}
  canvas: &canvas {pattern: noise, size: [72, 15], seed: 4}
  modes: &modes [default, relaxed]
cases:
  - name: windows
    about: Past the edge the outermost texel repeats, not the outermost pixel.
    op: pyr_down
    inputs: {src: *plane}
    params: {out_height: 9}
    matrix: &down
      src.channels: [1, 2]
      src_x: [-16, 0, 8]
      out_width: [4, 24]
      dump: [false, true]

  - name: down_rounding
    about: Enough values that a fused multiply-add moves some across a rounding boundary.
    op: pyr_down
    inputs: {src: {pattern: noise, size: [1024, 512]}}
    params: {out_width: 512, out_height: 256}

  - name: down_math_modes
    op: pyr_down
    inputs: {src: *plane}
    params: {out_width: 20, out_height: 7}
    variants: [plain]
    math: *modes

  - name: laplacian
    op: pyr_laplacian
    inputs: {fine: *plane, coarse: *coarse}
    matrix: &laplacian
      planes: &fine_planes
        y: {}
        uv: {fine.channels: 2, coarse.channels: 2}
      window:
        whole: {width: 40}
        past_the_edge: {width: 48, src_x: 8}
      shift: &shifts
        none: {}
        some: {sampler_x: -0.04, sampler_y: 0.11}
        far: {sampler_x: 3.5, sampler_y: -2}

  - name: laplacian_into
    op: pyr_laplacian
    inputs: {fine: *plane, coarse: *coarse, dst: *canvas}
    params: {width: 32, dst_x: 16}

  - name: reconstruct
    about: Bright areas come back as 256 and must saturate.
    op: pyr_reconstruct
    inputs: {lap: {<<: *plane, range: [100, 156]}, coarse: *coarse}
    matrix: &reconstruct
      planes:
        y: {}
        uv: {lap.channels: 2, coarse.channels: 2}
      coarse.pattern: [noise, extremes]
      shift: *shifts
      dump: [false, true]

  - name: reconstruct_into
    op: pyr_reconstruct
    inputs: {lap: *plane, coarse: *coarse, dst: *canvas}
    params: {dst_x: 24, dump: true}

  - name: reconstruct_math_modes
    op: pyr_reconstruct
    inputs: {lap: *plane, coarse: *coarse}
    variants: [plain]
    math: *modes

  - name: scale
    about: Texel centres and edges, up, down and at the same size.
    op: pyr_scale
    inputs: {src: *plane}
    matrix: &scale
      src.channels: [1, 2]
      out_width: [8, 40, 104]
      out_height: [5, 13, 31]

  - name: scale_into
    op: pyr_scale
    inputs: {src: {pattern: checker, size: [8, 2]}, dst: *canvas}
    params: {out_width: 56, out_height: 11, dst_x: 8}

  - name: blend
    about: Weights are not clamped.
    op: pyr_blend
    inputs: {a: *plane, b: *other, mask: {pattern: noise, size: [40, 1], depth: f32}}
    matrix:
      planes: &pairs
        y: {}
        uv: {a.channels: 2, b.channels: 2}
      mask.range: [[0, 1], [-1, 2]]

  - name: copy
    op: pyr_copy
    inputs: {src: *plane}
    matrix:
      src.channels: [1, 2]
      src_x: [-8, 0, 16]
      width: [8, 48]
      height: [3, 17]

  - name: copy_into
    op: pyr_copy
    inputs: {src: *plane, dst: *canvas}
    params: {width: 24, height: 9, dst_x: 40}

  - name: diff
    op: image_diff
    inputs: {a: *plane, b: {<<: *other, size: [24, 9]}}
    matrix:
      a_x: [0, 16]
      b_x: [-8, 0]
      width: [16, 32]

  - name: search
    about: Few grey levels give many ties. 64x8 shows a row that sees its own new sums.
    op: seam_dp
    inputs: {diff: {pattern: noise, size: [64, 8]}}
    matrix: &search
      diff.range: [[0, 2], [0, 255]]
      shape:
        whole: {valid_width: 64}
        partly_active_group: {offset_x: 5, valid_width: 50, diff.size: [64, 21]}
        one_column: {offset_x: 63, valid_width: 1}
        two_rows: {offset_x: 3, valid_width: 13, diff.size: [16, 2]}
        wider_than_a_group: {offset_x: 9, valid_width: 300, diff.size: [320, 7]}

  - name: search_in_a_buffer
    about: Two rows of sums are too many for 32 KiB of local memory, of which a kernel takes half at most.
    op: seam_dp
    inputs: {diff: {pattern: noise, size: [2064, 2]}}
    params: {offset_x: 3, valid_width: 2056}
    variants: [plain]

  - name: gpu_shape
    about: Rows come in batches of 15. In a narrow corridor the seam touches both walls.
    op: seam_dp
    inputs: {diff: {pattern: noise, size: [64, 8]}}
    variants: [fast_gpu]
    matrix:
      diff.range: [[0, 2], [0, 255]]
      shape:
        whole: {valid_width: 64}
        narrow: {offset_x: 5, valid_width: 3, diff.size: [16, 141]}
        two_batches: {offset_x: 5, valid_width: 50, diff.size: [64, 71]}
        two_rows: {offset_x: 3, valid_width: 13, diff.size: [16, 2]}

  - name: gauss
    about: At 128 columns a group ends with the row. The half-size output reaches past both edges.
    op: mask_gauss
    inputs: {src: *plane}
    matrix: &gauss
      form: [plain, local]
      half: [false, true]
      src.size: [[8, 2], [40, 14], [128, 4], [136, 18]]

  - name: gauss_rounding
    about: Enough values that the fixed-point exchange and a fused multiply-add each move some.
    op: mask_gauss
    inputs: {src: {pattern: noise, size: [512, 256]}}
    matrix:
      form: [plain, local]

  - name: seam_blend
    about: UV row y reads mask row y, and its weights meet exact ties.
    op: seam_blend
    inputs: {a: *plane, b: *other, mask: {pattern: noise, size: [40, 26], seed: 5}}
    matrix:
      planes:
        y: {}
        uv: {a.channels: 2, b.channels: 2, mask.size: [80, 13]}

  - name: every_down
    op: pyr_down
    tier: full
    inputs: {src: *plane}
    math: [strict, default]
    matrix: {<<: *down, src.size: [[8, 1], [136, 30], [1032, 67]], out_width: [4, 68, 520], out_height: [1, 34]}

  - name: every_laplacian
    op: pyr_laplacian
    tier: full
    inputs: {fine: *plane, coarse: *coarse}
    math: [strict, default]
    matrix: {<<: *laplacian, coarse.size: [[4, 1], [20, 7], [516, 35]], coarse.pattern: [noise, ramp, extremes]}

  - name: every_reconstruct
    op: pyr_reconstruct
    tier: full
    inputs: {lap: *plane, coarse: *coarse}
    math: [strict, default]
    matrix: {<<: *reconstruct, lap.size: [[8, 1], [1032, 70]], coarse.size: [[4, 2], [516, 35]]}

  - name: every_scale
    op: pyr_scale
    tier: full
    inputs: {src: *plane}
    math: [strict, default, relaxed]
    matrix: {<<: *scale, src.size: [[8, 2], [200, 77], [4096, 9]]}

  - name: every_search
    op: seam_dp
    tier: full
    inputs: {diff: {pattern: noise, size: [64, 8]}}
    matrix:
      diff.range: [[0, 1], [0, 255]]
      diff.seed: [1, 2, 3]
      shape:
        odd_height: {offset_x: 1, valid_width: 257, diff.size: [264, 333]}
        widest: {offset_x: 8, valid_width: 4096, diff.size: [4112, 40]}

  - name: every_gpu_search
    op: seam_dp
    tier: full
    inputs: {diff: {pattern: noise, size: [64, 8]}}
    variants: [fast_gpu]
    matrix: *search

  - name: every_gauss
    op: mask_gauss
    tier: full
    inputs: {src: *plane}
    math: [strict, default, relaxed]
    matrix: {<<: *gauss, src.size: [[16, 6], [256, 10], [1024, 30], [2056, 66]], src.pattern: [noise, extremes]}
