format: 1
about: One feature of OpenCL at a time. docs/reference/building-blocks.md says what the specification demands of each.
anchors:
  roundings: &roundings [default, rte, rtz, rtp, rtn]
  words: &words
    src: {pattern: noise, size: [50, 3], depth: i32}
  operands: &operands
    a: {pattern: magnitudes, size: [64, 32], depth: f32, range: [-3, 3], seed: 1}
    b: {pattern: magnitudes, size: [64, 32], depth: f32, range: [-3, 3], seed: 2}
    c: {pattern: magnitudes, size: [64, 32], depth: f32, range: [-3, 3], seed: 3}
  texels: &texels
    src: {pattern: noise, size: [3, 2], seed: 4}
cases:
  - name: floats_to_integers
    op: convert
    inputs:
      src: {pattern: ties, size: [67, 9], depth: f32}
    matrix:
      rounding: *roundings
      saturate: [false, true]
      form:
        u8: {to: u8}
        i8_by_3: {to: i8, lanes: 3}
        i32_by_16: {to: i32, lanes: 16, src.pattern: magnitudes, src.range: [-2, 34]}

  - name: to_floats
    op: convert
    inputs: *words
    params: {to: f32, lanes: 4}
    matrix:
      rounding: *roundings
      src.depth: [i32, f64]

  - name: narrowing
    op: convert
    inputs:
      src: {pattern: noise, size: [67, 3], depth: i32, range: [-70000, 140000]}
    params: {to: u16, lanes: 8}
    matrix:
      saturate: [false, true]

  - name: nan_saturates_to_zero
    op: convert
    inputs:
      src: {values: [.nan, 1.5, .inf, -.inf], depth: f32}
    params: {saturate: true}
    matrix:
      to: [u8, i32]

  - name: odd_addresses
    op: vector_reverse
    inputs:
      src: {pattern: noise, size: [53, 5], pitch: odd}
    outputs: {dst: {pitch: odd, offset: odd}}
    matrix:
      lanes: [2, 3, 4, 8, 16]
      start:
        u8_at_1: {src.offset: 1}
        u8_at_2: {src.offset: 2}
        u8_at_3: {src.offset: 3}
        u16: {src.depth: u16, src.offset: 2}
        f32: {src.depth: f32, src.offset: 4}

  - name: vector_ends_the_row
    about: No later store covers a lane too many.
    op: vector_reverse
    inputs:
      src: {pattern: noise, size: [48, 3], pitch: padded}
    outputs: {dst: {pitch: padded}}
    matrix:
      lanes: [2, 3, 4, 8, 16]
      src.depth: [u8, f32]

  - name: within_range
    op: mad24
    inputs:
      a: {pattern: noise, size: [33, 9], depth: i32, seed: 1}
      b: {pattern: noise, size: [33, 9], depth: i32, seed: 2}
      c: {pattern: noise, size: [33, 9], depth: i32, seed: 3}
    matrix:
      bits: [6, 15, 24]
      signed: [false, true]

  - name: contraction
    about: With FP_CONTRACT OFF a*b+c must round twice. Otherwise it may round once.
    op: float_math
    inputs: *operands
    params: {function: multiply_add}
    math: [strict, default]

  - name: functions
    op: float_math
    inputs: *operands
    math: [strict, default, relaxed]
    matrix:
      function: [fma, mad, divide, sqrt]

  - name: cancellation
    about: The sum is near 0, so fusing and rounding twice are far apart, and anything between them is wrong.
    op: float_math
    inputs:
      a: {pattern: noise, size: [64, 4], depth: f32, range: [1, 1.01], seed: 1}
      b: {pattern: noise, size: [64, 4], depth: f32, range: [1, 1.01], seed: 2}
      c: {pattern: noise, size: [64, 4], depth: f32, range: [-1.02, -1], seed: 3}
    math: [strict, default, relaxed]
    matrix:
      function: [multiply_add, mad]

  - name: denormals
    op: float_math
    inputs: {<<: *operands, a: {pattern: denormals, size: [64, 32], depth: f32}, b: {pattern: noise, size: [64, 32], depth: f32}}
    matrix:
      operands:
        add: {function: add, b.pattern: denormals, b.seed: 9}
        multiply: {function: multiply}

  - name: counters
    op: atomics
    inputs:
      src: {pattern: noise, size: [37, 21], depth: i16}
    matrix:
      function: [inc, add, min, max, xor, cmpxchg]
      space: [local, global]

  - name: one_counter
    op: atomics
    inputs:
      src: {pattern: constant, size: [256, 256], depth: i16, value: 35}
    matrix:
      function: [inc, add]
      space: [local, global]

  - name: partly_active_groups
    op: barrier
    inputs: *words
    matrix:
      group: [16, 64]
      rounds: [1, 5]
      space: [local, global]

  - name: short
    op: long_loop
    inputs: &few_words
      src: {pattern: noise, size: [5, 2], depth: i32}
    matrix:
      outer: [1, 3]
      inner: [7, 1000]

  - name: past_65535_iterations
    op: long_loop
    inputs: *few_words
    matrix:
      loops:
        single: {outer: 1, inner: 70000}
        nested: {outer: 300, inner: 300}

  - name: in_order
    op: event_times
    inputs: *words

  - name: formats
    op: image_read
    inputs: *texels
    matrix:
      src.channels: [1, 2, 4]
      format:
        unorm8: {normalized_values: true}
        unorm16: {normalized_values: true, src.depth: u16}
        uint8: {}
        uint16: {src.depth: u16}
        int8: {src.depth: i8}
        int16: {src.depth: i16}
        int32: {src.depth: i32}
        uint32: {src.depth: u32}
        float: {src.depth: f32}
      addressing: [none, clamp_to_edge, clamp]

  - name: samplers
    about: A 2x2 image, read from 3 texels before it to 3 after it.
    op: image_read
    inputs:
      src: {pattern: noise, size: [2, 2], seed: 5}
    params: {normalized_values: true}
    matrix:
      src.channels: [1, 4]
      filter: [nearest, linear]
      normalized_coords: [false, true]
      addressing: [clamp_to_edge, clamp, repeat, mirrored_repeat]
    exclude:
      - {normalized_coords: false, addressing: repeat}
      - {normalized_coords: false, addressing: mirrored_repeat}

  - name: missing_components_of_floats
    about: A format without alpha reads as (r, 0, 0, 1).
    op: image_read
    inputs: *texels
    params: {all_components: true, normalized_values: true}

  - name: missing_components_of_integers
    op: image_read
    inputs: *texels
    params: {all_components: true}

  - name: border_colour_without_alpha
    about: The border of a CL_R image is (0, 0, 0, 1).
    op: image_read
    inputs: *texels
    params: {all_components: true, normalized_values: true, addressing: clamp}

  - name: black_to_white
    op: filter_precision
    inputs:
      src: {values: [0, 255], depth: u8}
    matrix:
      steps: [1024, 4096]

  - name: every_conversion
    op: convert
    tier: full
    inputs: *words
    params: {lanes: 4}
    constant_output: true
    matrix:
      from:
        u8: {src.depth: u8}
        i16: {src.depth: i16}
        i32: {src.depth: i32}
        f32: {src.depth: f32, src.pattern: magnitudes, src.range: [-3, 33]}
        f64: {src.depth: f64, src.pattern: ties, src.range: [-70000, 70000]}
      to: [u8, i8, u16, i16, i32, f32, f64]
      rounding: *roundings
      saturate: [false, true]
    exclude: [{to: f32, saturate: true}, {to: f64, saturate: true}]

  - name: many_operands
    op: float_math
    tier: full
    inputs:
      a: {pattern: magnitudes, size: [512, 512], depth: f32, seed: 1}
      b: {pattern: magnitudes, size: [512, 512], depth: f32, seed: 2}
      c: {pattern: magnitudes, size: [512, 512], depth: f32, seed: 3}
    math: [strict, default]
    matrix:
      function: [add, multiply, multiply_add, fma, divide, sqrt]

  - name: every_group
    op: barrier
    tier: full
    inputs: *words
    params: {rounds: 9}
    matrix:
      group: [1, 7, 32, 96, 256]
      src.size: [[3, 2], [255, 3], [1000, 9]]
      space: [local, global]
