format: 1
anchors:
  borders: &borders [constant, replicate, reflect, reflect101, wrap]
  apertures: &apertures [3, 5, 7, scharr]
  layouts: &layouts
    tight: {}
    odd: {src.pitch: odd, src.offset: odd, dx.pitch: odd, dx.offset: odd, dy.pitch: padded}
  corner_layouts: &corner_layouts
    tight: {}
    odd: {src.pitch: odd, src.offset: odd, dst.pitch: odd, dst.offset: odd}
  regions: &regions
    at_origin: {src.roi: [0, 0, 13, 9]}
    inside: {src.roi: [4, 4, 13, 9]}
    at_the_end: {src.roi: [8, 9, 13, 9]}
  noise: &noise
    src: {pattern: noise, size: [21, 18], seed: 1}
  floats: &floats
    src: {pattern: magnitudes, size: [21, 18], depth: f32, range: [-4, 4], seed: 2}
cases:
  - name: apertures
    about: 17x17 leaves three of four 16x16 groups nearly empty. The scale is no power of two, and not 0.
    op: sobel
    inputs: *noise
    params: {scale: 0.3}
    math: [strict, default]
    matrix:
      aperture: *apertures
      border: [replicate, reflect, reflect101, wrap]
      src.size: [[17, 17], [35, 27]]
      layout: *layouts

  - name: float_order
    about: The row pass of aperture 7 has an order of its own.
    op: sobel
    inputs: *floats
    params: {scale: -1.7}
    matrix:
      aperture: *apertures
      border: [reflect101, wrap]
      src.pattern: [magnitudes, special_floats]

  - name: constant_border
    op: sobel
    inputs: *noise
    params: {border: constant}
    variants: [plain, tiled]
    matrix:
      aperture: *apertures
      src.depth: [u8, f32]

  - name: whole_vectors
    op: sobel
    inputs:
      src: {pattern: noise, size: [24, 19], pitch: padded}
    variants: [fast, fast_gpu]
    matrix:
      border: [constant, reflect]
      src.roi: [[0, 0, 24, 19], [4, 1, 16, 9]]

  - name: gpu_shape
    about: Wide apertures walk long strips on a GPU.
    op: sobel
    inputs: *noise
    variants: [fast_gpu]
    matrix:
      window:
        five: {aperture: 5, src.size: [21, 35]}
        seven_whole: {aperture: 7, src.size: [24, 35]}
        seven_on_one_row: {aperture: 7, src.size: [24, 1]}
      border: [reflect101, wrap]

  - name: smaller_than_the_window
    op: sobel
    inputs: *noise
    params: {aperture: 7}
    constant_output: true
    matrix:
      border: *borders
      src.size: [[1, 1], [2, 3], [9, 1], [1, 9]]

  - name: regions
    op: sobel
    inputs: *noise
    params: {aperture: 7}
    math: [strict, default]
    matrix:
      border: *borders
      region: *regions
      isolated: [false, true]

  - name: math_modes
    op: sobel
    inputs: *floats
    params: {aperture: 5, scale: 0.3}
    variants: [plain, tiled]
    math: [default, relaxed]

  - name: photograph
    op: sobel
    inputs:
      src: {file: photos/camera.png}

  - name: blocks
    about: The border applies twice, and an even block reaches further up and left. Fusing changes Harris's bits.
    op: corner_harris
    inputs: *noise
    params: {k: 0.06}
    matrix: &blocks
      border: *borders
      window:
        2_by_3: {block_size: 2}
        3_by_3: {block_size: 3}
        5_by_5: {block_size: 5, aperture: 5}
      layout: *corner_layouts
    exclude: [{border: constant, window: 5_by_5}]

  - name: eigen_blocks
    op: corner_min_eigen
    inputs: *noise
    matrix: {<<: *blocks, window: {3_by_3: {block_size: 3}, 4_by_scharr: {block_size: 4, aperture: scharr}}}
    exclude: [{border: constant, window: 4_by_scharr}]

  - name: corner_regions
    op: corner_harris
    inputs: *noise
    math: [strict, default]
    matrix: &corner_regions
      border: *borders
      region: *regions
      isolated: [false, true]

  - name: eigen_regions
    op: corner_min_eigen
    inputs: *noise
    math: [strict, default]
    matrix: {<<: *corner_regions, border: [reflect101, wrap]}

  - name: smaller_than_the_block
    op: corner_harris
    inputs: *noise
    constant_output: true
    matrix:
      border: [constant, reflect, wrap]
      src.size: [[1, 1], [2, 2], [3, 7], [9, 2]]
      block_size: [3, 9]

  - name: blocks_of_one_and_five
    about: With a block of one the terms of the response cancel. A block of five on a few pixels is all rim.
    op: corner_harris
    inputs: *noise
    matrix:
      window:
        one: {block_size: 1}
        five_on_3x3: {block_size: 5, aperture: 5, src.size: [3, 3]}
        five_on_5x2: {block_size: 5, aperture: 5, src.size: [5, 2]}
      k: [0.04, -0.5]

  - name: corner_groups
    about: More columns than one group makes, and more rows than one strip.
    op: corner_harris
    inputs: *noise
    variants: [tiled, fast, fast_gpu]
    matrix:
      src.size: [[260, 5], [8, 37], [32, 27]]

  - name: corner_gpu_shape
    op: corner_min_eigen
    inputs: *noise
    variants: [fast_gpu]
    matrix:
      pixels:
        bytes: {src.size: [12, 35]}
        floats: {src.depth: f32}

  - name: corner_floats
    op: corner_harris
    inputs: *floats
    matrix:
      src.pattern: [magnitudes, special_floats]

  - name: corner_math_modes
    about: Along a straight edge the terms of the response cancel.
    op: corner_harris
    inputs: &edges
      src: {file: photos/text.png, crop: [100, 40, 33, 21]}
    math: [default, relaxed]
    variants: [plain, tiled, fast]

  - name: eigen_math_modes
    op: corner_min_eigen
    inputs: *edges
    math: [default, relaxed]
    variants: [plain]

  - name: eigen_underflow
    about: The squares under the root are denormals, which a device may flush though no input or output is one.
    op: corner_min_eigen
    inputs:
      src: {pattern: magnitudes, size: [21, 18], depth: f32, range: [-34, -32], seed: 2}
    variants: [plain]

  - name: corner_photograph
    op: corner_harris
    inputs:
      src: {file: photos/camera.png}

  - name: eigen_photograph
    op: corner_min_eigen
    inputs:
      src: {file: photos/chelsea.png, gray: true}

  - name: every_size
    op: sobel
    tier: full
    inputs: *noise
    params: {scale: 0.011}
    constant_output: true
    matrix:
      aperture: *apertures
      src.depth: [u8, f32]
      border: *borders
      src.size: [[1, 5], [2, 2], [4, 3], [15, 16], [16, 16], [19, 33], [64, 48], [517, 35]]
      layout: *layouts

  - name: every_block
    op: corner_harris
    tier: full
    inputs: *noise
    constant_output: true
    matrix: &every_block
      aperture: *apertures
      block_size: [2, 3, 7, 16]
      src.depth: [u8, f32]
      border: *borders
      src.size: [[3, 2], [33, 17], [301, 35]]

  - name: every_eigen_block
    op: corner_min_eigen
    tier: full
    inputs: *noise
    constant_output: true
    matrix: {<<: *every_block, aperture: [3, 7], block_size: [1, 3, 6, 31]}

  - name: every_corner_gpu_shape
    about: Aligned bytes go to strips that meet no border, inside a rim of any width. Others go to strips of eight columns.
    op: corner_harris
    tier: full
    inputs:
      src: {pattern: noise, size: [48, 61], pitch: padded}
    variants: [fast_gpu]
    matrix:
      window:
        one: {block_size: 1}
        two: {block_size: 2}
        three: {block_size: 3}
        scharr: {aperture: scharr}
        floats: {src.depth: f32}
      place:
        whole: {}
        ragged: {src.roi: [4, 2, 39, 58], dst.pitch: padded}
        no_room_inside: {src.roi: [8, 1, 11, 7], dst.pitch: padded}
      border: [constant, reflect101, wrap]

  - name: widest_blocks
    op: corner_harris
    tier: full
    inputs: *noise
    matrix:
      block_size: [255, 256, 257]

  - name: every_math_mode
    op: corner_harris
    tier: full
    inputs: *noise
    math: [default, relaxed]
    matrix: &every_math_mode
      aperture: [3, 7]
      block_size: [1, 3]
      pixels:
        noise: {}
        photograph: {src: {file: photos/camera.png, crop: [150, 80, 201, 160]}}
        magnitudes: {src.pattern: magnitudes, src.depth: f32, src.range: [-8, 8]}
        special: {src.pattern: special_floats, src.depth: f32}

  - name: every_eigen_math_mode
    op: corner_min_eigen
    tier: full
    inputs: *noise
    math: [default, relaxed]
    matrix: *every_math_mode

  - name: large
    op: sobel
    tier: full
    inputs: &large
      src: {pattern: noise, size: [3840, 2160]}
    matrix:
      aperture: [3, 7]

  - name: corner_large
    op: corner_harris
    tier: full
    inputs: *large

  - name: eigen_large
    op: corner_min_eigen
    tier: full
    inputs:
      src: {file: photos/camera.png, extend: [3840, 2160]}
