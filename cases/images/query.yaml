format: 1
about: Asking for the size and format of an image. docs/reference/building-blocks.md says what the specification demands.
anchors:
  other_kinds: &other_kinds
    1d: {kind: 1d}
    1d_array: {kind: 1d_array}
    3d: {kind: 3d, layers: 3}
    2d_array: {kind: 2d_array, layers: 3}
  every_kind: &every_kind {<<: *other_kinds, 2d: {kind: 2d}}
  depth_kinds: &depth_kinds
    2d: {kind: 2d}
    2d_array: {kind: 2d_array, layers: 3}
cases:
  - name: kinds
    op: image_query
    params: {size: [37, 6], order: rgba, type: unorm8}
    matrix: {image: *every_kind}

  - name: orders
    op: image_query
    params: {size: [37, 6], type: unorm8}
    matrix: {order: [r, a, rg, ra, bgra, argb, intensity, luminance, rx, rgx]}

  - name: types
    op: image_query
    params: {size: [37, 6], order: rgba}
    matrix: {type: [unorm16, snorm8, snorm16, half, float, uint8, uint16, uint32, int8, int16, int32]}

  - name: depth
    op: image_query
    params: {size: [37, 6], order: depth, type: float}
    matrix: {image: *depth_kinds}
