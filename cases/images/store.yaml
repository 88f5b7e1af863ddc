format: 1
about: Writing every image format and kind. docs/reference/building-blocks.md says what the specification demands.
anchors:
  # Past both ends of the normalised ranges.
  colours: &colours
    src: {pattern: noise, size: [19, 6], channels: 4, depth: f32, range: [-1.2, 1.2], seed: 2}
  float_types: &float_types [unorm8, unorm16, snorm8, snorm16, half, float]
  types_for_halves: &types_for_halves [unorm8, unorm16, snorm8, snorm16, half]
  plain_orders: &plain_orders [r, a, rg, ra, rgba]
  float_orders: &float_orders [r, a, rg, ra, rgba, intensity, luminance]
  byte_orders: &byte_orders [bgra, argb, abgr]
  other_kinds: &other_kinds
    1d: {kind: 1d}
    1d_array: {kind: 1d_array}
    3d: {kind: 3d, layers: 3}
    2d_array: {kind: 2d_array, layers: 3}
  depth_kinds: &depth_kinds
    2d: {kind: 2d}
    2d_array: {kind: 2d_array, layers: 3}
  packed: &packed
    rgb_565: {order: rgb, type: unorm_short_565}
    rgb_555: {order: rgb, type: unorm_short_555}
    rgb_101010: {order: rgb, type: unorm_int_101010}
    rgbx_565: {order: rgbx, type: unorm_short_565}
    rgbx_555: {order: rgbx, type: unorm_short_555}
    rgbx_101010: {order: rgbx, type: unorm_int_101010}
    rgba_101010_2: {order: rgba, type: unorm_int_101010_2}
  # Each type with colours that reach past what it holds.
  normalised_bytes_written: &normalised_bytes_written
    unorm8: {type: unorm8}
    snorm8: {type: snorm8}
  integer_bytes_written: &integer_bytes_written
    uint8: {type: uint8, src.depth: u32, src.range: [0, 320]}
    int8: {type: int8, src.depth: i32, src.range: [-160, 160]}
  floats_written: &floats_written
    <<: *normalised_bytes_written
    unorm16: {type: unorm16}
    snorm16: {type: snorm16}
    half: {type: half, src.pattern: magnitudes, src.range: [-16, 17]}
    float: {type: float, src.pattern: magnitudes, src.range: [-126, 128]}
  integers_written: &integers_written
    <<: *integer_bytes_written
    uint16: {type: uint16, src.depth: u32, src.range: [0, 80000]}
    int16: {type: int16, src.depth: i32, src.range: [-40000, 40000]}
    uint32: {type: uint32, src.depth: u32, src.range: [0, 4294967295]}
    int32: {type: int32, src.depth: i32, src.range: [-2147483648, 2147483647]}
cases:
  - name: float_formats
    op: image_store
    inputs: *colours
    matrix: {order: *float_orders, values: *floats_written}

  - name: integer_formats
    op: image_store
    inputs: *colours
    matrix: {order: *plain_orders, values: *integers_written}

  - name: byte_orders
    op: image_store
    inputs: *colours
    matrix:
      order: *byte_orders
      values: {<<: [*normalised_bytes_written, *integer_bytes_written]}

  - name: srgb
    op: image_store
    inputs: *colours
    params: {type: unorm8}
    matrix: {order: [srgb, srgba, sbgra]}

  - name: depth
    op: image_store
    inputs:
      src: {pattern: noise, size: [19, 6], channels: 4, depth: f32, range: [0, 1]}
    params: {order: depth}
    matrix: {type: [unorm16, float], image: *depth_kinds}

  - name: read_back
    about: A second kernel reads what the first wrote. Formats with packed or ignored channels are written only so.
    op: image_store
    inputs: *colours
    params: {read_back: true}
    matrix:
      format:
        <<: *packed
        rgba: {order: rgba, type: unorm8}
        rx: {order: rx, type: unorm16}
        rgx: {order: rgx, type: float}
        srgbx: {order: srgbx, type: unorm8}

  - name: special_floats
    about: Every value is one that a half holds, or is far outside the normalised ranges.
    op: image_store
    inputs:
      src: {depth: f32, values: [[[0.0, -0.0, 1, -1], [.inf, -.inf, 65504, -4096], [0.5, 6.103515625e-5, 2, -0.25]]]}
    params: {order: rgba}
    matrix: {type: *float_types}

  - name: nan
    op: image_store
    inputs:
      src: {depth: f32, values: [[[.nan, 1, 0.25, .nan]]]}
    params: {order: rgba}
    matrix: {type: [half, float]}

  - name: ends_of_integers
    op: image_store
    inputs:
      src: {depth: i32, values: [[[-2147483648, 2147483647, -1, 0], [-129, 128, -32769, 32768]]]}
    params: {order: rgba}
    matrix:
      values:
        int8: {type: int8}
        int16: {type: int16}
        uint8: {type: uint8, src: &unsigned_ends {depth: u32, values: [[[4294967295, 2147483648, 0, 1], [255, 256, 65535, 65536]]]}}
        uint16: {type: uint16, src: *unsigned_ends}

  - name: kinds
    op: image_store
    inputs: *colours
    params: {order: rgba}
    matrix:
      image: *other_kinds
      type: [unorm8, float]

  - name: integers_in_layers
    op: image_store
    inputs: *colours
    params: {order: rgba, layers: 3}
    matrix:
      image:
        3d: {kind: 3d, type: int8, src.depth: i32, src.range: [-160, 160]}
        2d_array: {kind: 2d_array, type: uint8, src.depth: u32, src.range: [0, 320]}

  - name: halves
    op: image_store
    inputs:
      src: {pattern: noise, size: [19, 6], channels: 4, depth: f16, range: [-2, 2]}
    params: {half: true}
    matrix: {order: [r, rgba], type: *types_for_halves}

  - name: float_formats_of_every_kind
    op: image_store
    tier: full
    inputs: *colours
    matrix: {image: *other_kinds, order: *float_orders, values: *floats_written}

  - name: integer_formats_of_every_kind
    op: image_store
    tier: full
    inputs: *colours
    matrix: {image: *other_kinds, order: *plain_orders, values: *integers_written}

  - name: byte_orders_of_every_kind
    op: image_store
    tier: full
    inputs: *colours
    matrix:
      image: *other_kinds
      order: *byte_orders
      values: {<<: [*normalised_bytes_written, *integer_bytes_written]}

  - name: ignored_channels
    op: image_store
    tier: full
    inputs: *colours
    params: {read_back: true}
    matrix:
      order: [rx, rgx]
      values: {<<: [*floats_written, *integers_written]}

  - name: halves_of_every_kind
    op: image_store
    tier: full
    inputs:
      src: {pattern: noise, size: [19, 6], channels: 4, depth: f16, range: [-2, 2]}
    params: {order: rgba, half: true}
    matrix: {image: *other_kinds, type: [unorm8, half]}

  - name: many_colours
    op: image_store
    tier: full
    inputs:
      src: {pattern: noise, size: [256, 256], channels: 4, depth: f32, range: [-1.01, 1.01]}
    params: {order: rgba}
    matrix: {values: *floats_written}
