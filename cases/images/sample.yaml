format: 1
about: Samplers on every kind of image. docs/reference/building-blocks.md says what the specification demands.
anchors:
  plain_kinds: &plain_kinds
    2d: {kind: 2d}
    3d: {kind: 3d, layers: 3}
  arrays: &arrays
    1d_array: {kind: 1d_array}
    2d_array: {kind: 2d_array, layers: 3}
  unnormalized: &unnormalized
    integer_edge: {coords: integer, addressing: clamp_to_edge}
    integer_border: {coords: integer, addressing: clamp}
    float_edge: {coords: float, addressing: clamp_to_edge}
    float_border: {coords: float, addressing: clamp}
  normalized: &normalized
    normalized_edge: {coords: normalized, addressing: clamp_to_edge}
    normalized_border: {coords: normalized, addressing: clamp}
    repeat: {coords: normalized, addressing: repeat}
    mirrored_repeat: {coords: normalized, addressing: mirrored_repeat}
  samplers: &samplers {<<: [*unnormalized, *normalized]}
  not_filtered: &not_filtered
    - {sampler: integer_edge, filter: linear}
    - {sampler: integer_border, filter: linear}
  few_texels: &few_texels
    src: {pattern: noise, size: [5, 6], channels: 4, seed: 3}
cases:
  - name: planes_and_volumes
    op: image_sample
    inputs: *few_texels
    params: {order: rgba, type: unorm8}
    matrix: {image: *plain_kinds, sampler: *samplers, filter: [nearest, linear]}
    exclude: *not_filtered

  - name: layers
    op: image_sample
    inputs: *few_texels
    params: {order: rgba, type: unorm8, kind: 2d_array, layers: 3}
    matrix: {sampler: *unnormalized, filter: [nearest, linear]}
    exclude: *not_filtered

  - name: normalized_layers
    about: A layer's number is not scaled, though the other coordinates are.
    op: image_sample
    inputs: *few_texels
    params: {order: rgba, type: unorm8, kind: 2d_array, layers: 3}
    matrix: {sampler: *normalized}

  - name: integers
    op: image_sample
    inputs: *few_texels
    params: {order: rgba}
    matrix: {type: [uint8, int8], sampler: *samplers}

  - name: filtered_formats
    op: image_sample
    inputs: *few_texels
    params: {filter: linear}
    matrix:
      format:
        unorm16: {order: rgba, type: unorm16, src.depth: u16}
        snorm8: {order: rgba, type: snorm8}
        half: {order: rgba, type: half, src.depth: f16}
        float: {order: rgba, type: float, src.depth: f32}
        one_float: {order: r, type: float, src.depth: f32}
        bgra: {order: bgra, type: unorm8}
        srgba: {order: srgba, type: unorm8}
        luminance: {order: luminance, type: unorm8}
        as_halves: {order: rgba, type: unorm8, half: true}

  - name: border_colours
    op: image_sample
    inputs: *few_texels
    params: {addressing: clamp, type: unorm16}
    matrix:
      format:
        a: {order: a}
        ra: {order: ra}
        intensity: {order: intensity}
        luminance: {order: luminance}
        depth: {order: depth}
        bgra: {order: bgra, type: unorm8}
        srgba: {order: srgba, type: unorm8}

  - name: floats
    op: image_sample
    tier: full
    inputs: &few_floats
      src: {pattern: noise, size: [5, 6], channels: 4, depth: f32}
    params: {order: rgba, type: float}
    matrix: {image: {<<: *plain_kinds, 1d: {kind: 1d}}, sampler: *samplers, filter: [nearest, linear]}
    exclude: *not_filtered

  - name: layers_of_floats
    op: image_sample
    tier: full
    inputs: *few_floats
    params: {order: rgba, type: float}
    matrix: {image: *arrays, sampler: *unnormalized, filter: [nearest, linear]}
    exclude: *not_filtered

  - name: normalized_layers_of_floats
    op: image_sample
    tier: full
    inputs: *few_floats
    params: {order: rgba, type: float}
    matrix: {image: *arrays, sampler: *normalized, filter: [nearest, linear]}

  - name: integers_in_lines_and_volumes
    op: image_sample
    tier: full
    inputs: *few_texels
    params: {order: rgba}
    matrix: {image: {1d: {kind: 1d}, 3d: {kind: 3d, layers: 3}}, type: [uint8, int8], sampler: *samplers}

  - name: layers_of_integers
    op: image_sample
    tier: full
    inputs: *few_texels
    params: {order: rgba}
    matrix: {image: *arrays, type: [uint8, int8], sampler: *unnormalized}
