format: 1
about: Image kernels that were compiled to SPIR-V beforehand. kernels/spirv/modules.txt lists them.
anchors:
  common: &common
    variants: [plain]
    host: {program: spirv}
  picture: &picture
    src: {pattern: noise, size: [67, 21], seed: 1, pitch: padded}
cases:
  - <<: *common
    op: lut
    name: lut_from_spirv
    inputs:
      <<: *picture
      table: {pattern: noise, size: [256, 1], seed: 2}
  - {<<: *common, op: box_filter, name: box_filter_from_spirv, inputs: *picture, params: {ksize: [5, 3]}}
  - {<<: *common, op: sobel, name: sobel_from_spirv, inputs: *picture, params: {scale: 0.3}, variants: [plain, tiled], math: [strict, default, relaxed]}
  - <<: *common
    op: clahe
    name: clahe_from_spirv
    inputs:
      src: {pattern: narrow, size: [64, 67], seed: 1}
    params: {tiles: [8, 5], clip_limit: 2}
  - <<: *common
    op: image_load
    name: image_load_from_spirv
    inputs:
      src: {pattern: noise, size: [144, 6], seed: 1}
    params: {order: rgba}
    matrix: {type: [unorm8, uint16, int32]}
  - <<: *common
    op: image_sample
    name: image_sample_from_spirv
    inputs:
      src: {pattern: noise, size: [5, 6], channels: 4, seed: 3}
    params: {order: rgba, type: unorm8, coords: normalized, addressing: mirrored_repeat}
    matrix: {filter: [nearest, linear]}
  - <<: *common
    op: image_store
    name: image_store_from_spirv
    inputs:
      src: {pattern: noise, size: [19, 6], channels: 4, depth: f32, range: [-1.2, 1.2], seed: 2}
    params: {order: rgba, type: unorm8}
