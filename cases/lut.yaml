format: 1
anchors:
  layouts: &layouts
    tight: {}
    padded: {src.pitch: padded, src.offset: padded, dst.pitch: padded, dst.offset: padded}
    odd: {src.pitch: odd, src.offset: odd, dst.pitch: odd, dst.offset: odd}
  channels: &channels
    one: {}
    two: {src.channels: 2, table.channels: 2}
    three: {src.channels: 3, table.channels: 3}
    four: {src.channels: 4, table.channels: 4}
    five: {src.channels: 5, table.channels: 5}
    three_shared: {src.channels: 3}
    four_shared: {src.channels: 4}
  inputs: &inputs
    src: {pattern: noise, size: [67, 13], seed: 1}
    table: {pattern: noise, size: [256, 1], seed: 2}
cases:
  - name: channels
    about: A fourth lane stored for three channels lands in the padding or the guard band.
    op: lut
    inputs: *inputs
    matrix:
      channels: *channels
      layout: *layouts
      src.size: [[1, 2], [5, 3], [66, 9], [64, 5]]
    exclude: [{layout: padded, channels: two}, {layout: padded, channels: five}, {src.size: [64, 5], layout: tight, channels: two}]

  - name: gpu_shape
    op: lut
    inputs: *inputs
    variants: [fast_gpu]
    matrix:
      form:
        aligned: {src.pitch: padded, dst.pitch: padded}
        three_odd: {src.channels: 3, table.channels: 3, src.offset: odd}
      src.size: [[67, 13], [32, 8], [15, 3]]

  - name: gpu_shape_wide_entries
    about: Strips of eight rows, the last one short, with a whole and a cut item in each row.
    op: lut
    inputs: *inputs
    variants: [fast_gpu]
    matrix:
      entries:
        i16: {table.depth: i16}
        f32_three: {table.depth: f32, src.channels: 3, table.channels: 3}
        f64: {table.depth: f64}
      layout: *layouts

  - name: entries_are_bits
    about: NaN payloads, -0 and infinities must survive, and an f64 table needs no fp64.
    op: lut
    inputs: *inputs
    matrix:
      entries:
        i16: {table.depth: i16}
        f32: {table.depth: f32, table.pattern: special_floats, table.seed: 7}
        f64: {table.depth: f64, table.pattern: special_floats, table.seed: 7}
      layout: *layouts

  - name: regions
    op: lut
    inputs: *inputs
    matrix:
      src.roi: [[0, 0, 32, 7], [3, 2, 61, 10]]
      src.offset: [0, 1, 2, 3]
      table.offset: [0, 5]
      isolated: [false, true]

  - name: table_too_large_for_local_memory
    op: lut
    inputs:
      src: {pattern: noise, size: [5, 6], channels: 160}
      table: {pattern: noise, size: [256, 1], channels: 160, depth: f64}

  - name: pitch_above_24_bits
    about: An index cut to 24 bits, as by mad24, reads the wrong row.
    op: lut
    inputs: {<<: *inputs, src: {pattern: noise, size: [67, 2], pitch: 16777300}}

  - name: photograph
    op: lut
    inputs:
      src: {file: photos/chelsea.png}
      table: {pattern: ramp, size: [256, 1], channels: 3}

  - name: every_form
    op: lut
    tier: full
    inputs: *inputs
    matrix:
      channels: *channels
      table.depth: [u8, i8, u16, i32, f32, f64]
      layout: *layouts
      src.size: [[2, 2], [16, 4], [31, 5], [130, 17], [1025, 9]]

  - name: every_gpu_entry
    op: lut
    tier: full
    inputs: *inputs
    variants: [fast_gpu]
    matrix:
      channels: {one: {}, three: {src.channels: 3, table.channels: 3}}
      table.depth: [f16, u32, i64]
      layout: *layouts

  - name: large
    op: lut
    tier: full
    inputs: *inputs
    matrix:
      src.size: [[3840, 2160], [3839, 2159]]
      src.channels: [1, 3]
