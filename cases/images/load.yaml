format: 1
about: Reading every image format and kind. docs/reference/building-blocks.md says what the specification demands.
anchors:
  # Any bits are a valid texel, and a row of 144 bytes holds whole texels of every size.
  bytes: &bytes
    src: {pattern: noise, size: [144, 6], seed: 1}
  float_types: &float_types [unorm8, unorm16, snorm8, snorm16, half, float]
  integer_types: &integer_types [uint8, uint16, uint32, int8, int16, int32]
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
cases:
  - name: float_formats
    op: image_load
    inputs: *bytes
    matrix: {order: *float_orders, type: *float_types}

  - name: integer_formats
    op: image_load
    inputs: *bytes
    params: {stored_only: true}
    matrix: {order: *plain_orders, type: *integer_types}

  - name: missing_components_of_integers
    op: image_load
    inputs: *bytes
    variants: [plain]
    matrix: {order: [r, a, rg, ra], type: [uint8, int32]}

  - name: byte_orders
    op: image_load
    inputs: *bytes
    matrix: {order: *byte_orders, type: [unorm8, snorm8, uint8, int8]}

  - name: srgb
    op: image_load
    inputs: *bytes
    params: {type: unorm8}
    matrix: {order: [srgb, srgbx, srgba, sbgra]}

  - name: packed
    op: image_load
    inputs: *bytes
    variants: [plain]
    matrix: {format: *packed}

  - name: depth
    op: image_load
    inputs: *bytes
    params: {order: depth}
    matrix: {type: [unorm16, float], image: *depth_kinds}

  - name: ends_of_ranges
    about: The stored values that must read as exactly 0, 1 or -1, their neighbours, and the special halves.
    op: image_load
    inputs:
      src: {depth: u16, values: [0, 1, 0xffff, 0xfffe, 0x7fff, 0x7ffe, 0x8000, 0x8001, 0x8002, 0x817f, 0x7c00, 0xfc00, 0x03ff, 0x0400, 0x7bff, 0x3c00]}
    params: {order: rgba}
    variants: [plain]
    matrix: {type: [unorm8, unorm16, snorm8, snorm16, half]}

  - name: special_floats
    op: image_load
    inputs:
      src: {depth: f32, values: [0.0, -0.0, .inf, -.inf, .nan, 3.4028234e38, -1.1754944e-38, 1]}
    params: {order: rgba, type: float}

  - name: kinds
    op: image_load
    inputs: *bytes
    params: {order: rgba}
    variants: [plain]
    matrix: {image: *other_kinds, type: [unorm8, float]}

  - name: integers_in_layers
    op: image_load
    inputs: *bytes
    params: {order: rgba, layers: 3}
    variants: [plain]
    matrix:
      image:
        3d: {kind: 3d, type: uint16}
        2d_array: {kind: 2d_array, type: int32}

  - name: halves
    op: image_load
    inputs: *bytes
    params: {half: true}
    matrix: {order: [r, rgba], type: *types_for_halves}

  - name: float_formats_of_every_kind
    op: image_load
    tier: full
    inputs: *bytes
    matrix: {image: *other_kinds, order: *float_orders, type: *float_types}

  - name: integer_formats_of_every_kind
    op: image_load
    tier: full
    inputs: *bytes
    params: {stored_only: true}
    matrix: {image: *other_kinds, order: *plain_orders, type: *integer_types}

  - name: byte_orders_of_every_kind
    op: image_load
    tier: full
    inputs: *bytes
    variants: [plain]
    matrix: {image: *other_kinds, order: *byte_orders, type: [unorm8, snorm8, uint8, int8]}

  - name: srgb_and_packed_of_every_kind
    op: image_load
    tier: full
    inputs: *bytes
    variants: [plain]
    matrix:
      image: *other_kinds
      format: {<<: *packed, srgba: {order: srgba, type: unorm8}, sbgra: {order: sbgra, type: unorm8}}

  - name: halves_of_every_kind
    op: image_load
    tier: full
    inputs: *bytes
    params: {order: rgba, half: true}
    matrix: {image: *other_kinds, type: [unorm8, half]}

  - name: many_words
    about: It holds all but a few hundred of the 65,536 words.
    op: image_load
    tier: full
    inputs:
      src: {pattern: noise, size: [1024, 384], depth: u16}
    params: {order: rgba}
    variants: [plain]
    matrix: {type: [unorm16, snorm16, half]}
