format: 1
about: Each window, depth and width class is a program to build, so the quick tier varies the rest around a few of them.
anchors:
  borders: &borders [constant, replicate, reflect, reflect101, wrap]
  layouts: &layouts
    tight: {}
    padded: {src.pitch: padded, src.offset: padded, dst.pitch: padded, dst.offset: padded}
    odd: {src.pitch: odd, src.offset: odd, dst.pitch: odd, dst.offset: odd}
  regions: &regions
    at_origin: {src.roi: [0, 0, 24, 10]}
    inside: {src.roi: [5, 3, 24, 10]}
    near_the_edge: {src.roi: [1, 1, 24, 10]}
    at_the_end: {src.roi: [13, 7, 24, 10]}
  noise: &noise
    src: {pattern: noise, size: [37, 17], seed: 1}
  floats: &floats
    src: {pattern: magnitudes, size: [37, 17], depth: f32, range: [-6, 6], seed: 2}
cases:
  - name: borders
    op: box_filter
    inputs: *noise
    math: [strict, default]
    matrix:
      border: *borders
      layout: *layouts
      shape:
        3x3: {ksize: [3, 3]}
        3x3_whole_vectors: {ksize: [3, 3], src.size: [48, 34]}
        5x5: {ksize: [5, 5], src.size: [32, 18]}
        15x15: {ksize: [15, 15], src.size: [48, 9]}

  - name: smaller_than_the_window
    op: box_filter
    inputs: *noise
    params: {ksize: [3, 3]}
    constant_output: true
    matrix:
      border: *borders
      shape:
        one_pixel: {src.size: [1, 1]}
        one_row: {src.size: [7, 1]}
        one_column: {src.size: [1, 7]}
        several_reflections: {src.size: [3, 2], ksize: [15, 15]}

  - name: regions
    about: The region's edge is not the parent's, unless the region is isolated.
    op: box_filter
    inputs: *noise
    params: {ksize: [5, 5]}
    math: [strict, default]
    matrix:
      border: *borders
      region: *regions
      isolated: [false, true]

  - name: aligned_regions
    about: Whole vectors whose halo lies in the parent, or just outside it.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [70, 12], pitch: padded}
    params: {ksize: [15, 15]}
    variants: [fast]
    matrix:
      src.roi: [[16, 2, 48, 8], [0, 0, 64, 5], [16, 4, 32, 8]]
      border: [constant, reflect]
      isolated: [false, true]

  - name: anchors_and_ties
    about: An even area has exact halves, which round up. A window of 255s must saturate when not normalised.
    op: box_filter
    inputs: *noise
    params: {ksize: [4, 2]}
    matrix:
      anchor: [[-1, -1], [0, 0], [3, 1]]
      normalize: [true, false]
      src.range: [[0, 100], [0, 60]]
      border: [constant, wrap]

  - name: channels
    op: box_filter
    inputs: *noise
    params: {ksize: [3, 3]}
    matrix:
      shape:
        two: {src.channels: 2, src.size: [12, 6]}
        three: {src.channels: 3, src.size: [5, 3]}
        four: {src.channels: 4, src.size: [22, 7]}
        six: {src.channels: 6, src.size: [9, 5]}
      border: [constant, reflect101]
      place:
        tight: {}
        offset_1: {src.offset: 1, src.pitch: odd, dst.offset: 3, dst.pitch: odd}
        offset_2: {src.offset: 2, src.pitch: odd, dst.offset: 2, dst.pitch: odd}
        offset_3: {src.offset: 3, src.pitch: odd, dst.offset: 1, dst.pitch: odd}

  - name: wide_window_on_channels
    about: The window reaches past the left edge from beyond the first vector, where elements and pixels count differently.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [21, 17], channels: 3, depth: u16}
    params: {ksize: [9, 3]}
    variants: [fast, fast_gpu]

  - name: float_order
    about: Terms of mixed size show any other order of summation.
    op: box_filter
    inputs: *floats
    params: {ksize: [3, 3]}
    math: [strict, default]
    matrix:
      border: *borders
      normalize: [true, false]
      place:
        whole: {}
        region: {src.roi: [3, 2, 33, 13], src.pitch: odd, dst.pitch: odd, dst.offset: odd, anchor: [2, 0]}

  - name: special_floats
    about: One NaN or huge pixel changes nine outputs and no more, and a sum of -0 stays -0.
    op: box_filter
    inputs:
      src: {pattern: impulse, size: [37, 17], depth: f32}
    params: {ksize: [3, 3], border: constant}
    matrix:
      pixels:
        nan: {src.value: .nan, src.range: [0, 1]}
        huge: {src.value: 1.0e+8, src.range: [0, 1]}
        mixed: {src.pattern: special_floats, src.seed: 5}
        overflow: {src.pattern: extremes}
        negative_zero: {src.pattern: constant, src.value: -0.0}
        denormals: {src.pattern: denormals}

  - name: rounding_to_integers
    about: Halves go to even, values out of range saturate, and NaN gives 0.
    op: box_filter
    inputs:
      src: {pattern: ties, size: [37, 17], depth: f32}
    params: {ksize: [2, 1], out_depth: u8}
    variants: [plain, general]
    matrix:
      normalize: [true, false]
      src.pattern: [ties, special_floats]

  - name: wide_sums
    about: Sums that overflow 16 or 32 bits, or lose bits in a float.
    op: box_filter
    inputs: *noise
    variants: [plain, general]
    matrix:
      sums:
        u16_maximum: {src.depth: u16, src.range: [65000, 65535], ksize: [9, 9], out_depth: i32}
        i32: {src.depth: i32, ksize: [3, 3]}
        i8: {src.depth: i8, ksize: [3, 3], out_depth: i16}
        f64: {src.depth: f64, ksize: [2, 3]}
      normalize: [true, false]

  - name: area_around_256
    about: Up to an area of 256 byte means round halves up, and above it they go through a float.
    op: box_filter
    inputs:
      src: {pattern: extremes, size: [37, 17], range: [254, 255]}
    matrix:
      ksize: [[16, 16], [17, 16]]

  - name: several_groups
    about: Rows wider than a work-group, which has up to 8192 items on Intel's CPU runtime, and more rows than one strip.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [8300, 35]}
    params: {ksize: [3, 3]}
    variants: [general, fast]

  - name: full_group
    about: A group of 64 items makes 62 columns. These rows need its last output, and the first of a second group.
    op: box_filter
    inputs: *noise
    params: {ksize: [3, 3]}
    variants: [general]
    matrix:
      src.size: [[62, 5], [63, 5]]

  - name: one_byte_short_of_a_vector
    about: The last of the 16 bytes that an item loads lies in the border.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [47, 5]}
    params: {ksize: [3, 3]}
    variants: [fast]

  - name: strips
    about: Several strips, in an image that is small enough for a simulator.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [37, 70]}
    params: {ksize: [3, 3], anchor: [1, 2]}

  - name: gpu_shape
    op: box_filter
    inputs: *noise
    variants: [fast_gpu]
    matrix:
      shape:
        3x3: {ksize: [3, 3], src.size: [48, 11]}
        3x3_f32: {ksize: [3, 3], src.depth: f32, src.size: [19, 27]}
        3x3_f32_whole: {ksize: [3, 3], src.depth: f32, src.size: [20, 11]}
        5x5: {ksize: [5, 5], src.size: [32, 13]}
        5x5_inside_a_frame: {ksize: [5, 5], src.size: [64, 27]}
        7x7: {ksize: [7, 7], src.size: [21, 35]}
      border: [constant, reflect101, wrap]

  - name: halo_of_whole_words
    about: The window reaches four bytes to either side, so every byte that an item inside the frame loads counts.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [96, 63]}
    params: {ksize: [9, 4]}
    variants: [fast_gpu]

  - name: tall_window_inside_a_frame
    about: The halo comes in pairs of words, and the last item has fewer cells than the others.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [64, 45]}
    params: {ksize: [15, 15]}
    variants: [fast_gpu]

  - name: halo_of_two_pairs
    about: The widest halo that comes in pairs of words, 16 bytes to either side.
    op: box_filter
    inputs:
      src: {pattern: noise, size: [20, 31], channels: 4}
    params: {ksize: [9, 7]}
    variants: [fast_gpu]

  - name: pitch_above_24_bits
    op: box_filter
    inputs:
      src: {pattern: noise, size: [37, 2], pitch: 16777259}
    params: {ksize: [3, 3]}
    variants: [plain, general]

  - name: math_modes
    op: box_filter
    inputs: *floats
    params: {ksize: [3, 3]}
    variants: [plain]
    math: [default, relaxed]

  - name: photograph
    op: box_filter
    inputs:
      src: {file: photos/chelsea.png}
    params: {ksize: [5, 5]}

  - name: squares
    op: sqr_box_filter
    inputs: *noise
    params: {ksize: [3, 3]}
    math: [strict, default]
    matrix:
      border: *borders
      normalize: [true, false]
      place:
        whole: {}
        isolated: {src.roi: [2, 2, 33, 13], isolated: true, anchor: [0, 2]}
        open: {src.roi: [2, 2, 33, 13], anchor: [0, 2], dst.pitch: padded}

  - name: squares_past_24_bits
    about: 17x17 squares of 255 add up to 18792225, which a float cannot hold.
    op: sqr_box_filter
    inputs:
      src: {pattern: constant, size: [21, 19]}
    params: {ksize: [17, 17], normalize: false, border: constant, out_depth: i32}
    variants: [plain, general]

  - name: float_squares
    about: A square that is fused into its sum changes bits.
    op: sqr_box_filter
    inputs: *floats
    params: {ksize: [3, 2]}
    variants: [plain]
    math: [strict, default]
    matrix:
      out_depth: [f32, f64]

  - name: every_depth
    op: box_filter
    tier: full
    inputs: &small_values
      src: {pattern: noise, size: [37, 17], range: [0, 40], seed: 1}
    params: {ksize: [3, 2]}
    matrix: &every_depth
      src.depth: [u8, i8, u16, i16, i32, f32, f64]
      out_depth: [u8, i8, u16, i16, i32, f32, f64]
      normalize: [true, false]
      border: [constant, reflect101]
      layout: *layouts

  - name: every_depth_at_full_range
    about: Where the output is narrower than the sums, every value saturates.
    op: box_filter
    tier: full
    inputs: *noise
    params: {ksize: [3, 2]}
    constant_output: true
    matrix: {<<: *every_depth, layout: {tight: {}}}

  - name: every_depth_squared
    op: sqr_box_filter
    tier: full
    inputs: *small_values
    params: {ksize: [2, 3]}
    matrix: {<<: *every_depth, src.depth: [u8, i8, u16, i16, f32, f64], out_depth: [u16, i32, f32, f64]}

  - name: every_window
    op: box_filter
    tier: full
    inputs: *noise
    constant_output: true
    matrix:
      ksize: [[1, 1], [2, 2], [4, 4], [5, 5], [7, 3], [1, 9], [33, 1], [31, 40]]
      src.channels: [1, 3, 4]
      src.size: [[2, 3], [64, 20], [131, 37]]
      border: *borders
      layout: *layouts

  - name: every_gpu_shape
    about: Rows of whole vectors, alone and inside a parent.
    op: box_filter
    tier: full
    inputs:
      src: {pattern: noise, size: [96, 75], pitch: padded}
    variants: [fast_gpu]
    matrix:
      shape:
        15x15: {ksize: [15, 15]}
        9x7_off_centre: {ksize: [9, 7], anchor: [1, 6]}
        8x4_four_channels: {ksize: [8, 4], anchor: [1, 0], src.channels: 4}
        7x7_three_channels: {ksize: [7, 7], src.channels: 3}
        5x4_f32: {ksize: [5, 4], anchor: [3, 0], src.depth: f32}
        3x3_i16_two_channels: {ksize: [3, 3], src.depth: i16, src.channels: 2}
      src.roi: [[0, 0, 96, 75], [16, 3, 64, 70]]
      border: *borders

  - name: every_region
    op: box_filter
    tier: full
    inputs: *floats
    matrix:
      ksize: [[3, 3], [5, 5], [9, 12]]
      anchor: [[-1, -1], [0, 2]]
      region: *regions
      isolated: [false, true]
      border: *borders

  - name: float_math_modes
    op: sqr_box_filter
    tier: full
    inputs: *floats
    params: {out_depth: f32}
    math: [default, relaxed]
    matrix:
      ksize: [[3, 3], [9, 7]]
      src.pattern: [noise, magnitudes]
      normalize: [true, false]

  - name: large
    op: box_filter
    tier: full
    inputs:
      src: {pattern: noise, size: [3840, 2160]}
    matrix:
      shape:
        3x3: {ksize: [3, 3]}
        5x5: {ksize: [5, 5], border: constant}
        15x15: {ksize: [15, 15]}
        three_channels: {ksize: [3, 3], src.channels: 3, src.size: [3839, 2159]}
        f32: {ksize: [3, 3], src.depth: f32}
