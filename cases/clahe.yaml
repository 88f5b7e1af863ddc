format: 1
about: Uniform noise hardly ever reaches the clip limit, so most inputs have a narrow histogram.
anchors:
  layouts: &layouts
    tight: {}
    padded: {src.pitch: padded, dst.pitch: padded, lut.pitch: padded}
    odd: {src.pitch: odd, src.offset: odd, dst.pitch: odd, dst.offset: odd, lut.pitch: odd, lut.offset: odd}
  narrow: &narrow
    src: {pattern: narrow, size: [64, 67], seed: 1}
cases:
  - name: residual_and_padding
    about: One axis divides and is padded all the same. The residual goes to every p-th bin.
    op: clahe
    inputs: *narrow
    params: {tiles: [8, 5]}
    math: [strict, default]
    matrix:
      clip_limit: [0, 1, 2, 3.5, 4, 40]
      layout: *layouts

  - name: wave_sizes
    about: A tree that relies on lock step goes wrong where many bins have an excess.
    op: clahe
    inputs:
      src: {pattern: noise, size: [64, 48], seed: 2}
    params: {tiles: [2, 1], clip_limit: 1}
    variants: [cpu, wave, wave1, wave8, wave16, wave32, wave64, wave512]

  - name: flat_tile
    about: Every item counts into one bin, so a lost atomic update shows.
    op: clahe
    inputs:
      src: {pattern: constant, size: [256, 256], value: 77}
    params: {tiles: [1, 1], clip_limit: 0}
    variants: [plain, cpu, wave, fast, fast_gpu]

  - name: no_residual
    about: The excess is a multiple of the number of bins.
    op: clahe
    inputs:
      src: {pattern: constant, size: [16, 33], value: 200}
    params: {tiles: [1, 1], clip_limit: 8}

  - name: tile_shapes
    op: clahe
    inputs: *narrow
    params: {clip_limit: 6}
    variants: [plain, cpu, wave, fast, fast_gpu]
    matrix:
      shape:
        dividing: {src.size: [96, 36], tiles: [2, 3]}
        more_tiles_than_pixels: {src.size: [3, 2], tiles: [5, 3]}
        one_pixel: {src.size: [1, 1], tiles: [2, 2]}
        wide_cells: {src.size: [1100, 5], tiles: [2, 1]}
        tall_cells: {src.size: [7, 300], tiles: [1, 2]}
        several_strips: {src.size: [2, 2300], tiles: [1, 1]}
      src.pattern: [narrow, noise]

  - name: regions
    about: Padding takes the parent's pixels first, unless the region is isolated.
    op: clahe
    inputs: *narrow
    params: {tiles: [3, 4], clip_limit: 5}
    matrix:
      src.roi: [[0, 0, 40, 30], [7, 9, 41, 33], [16, 2, 47, 64]]
      isolated: [false, true]

  - name: sixteen_bits
    op: clahe
    inputs:
      src: {pattern: narrow, size: [45, 38], depth: u16, seed: 3}
    matrix:
      shape:
        one_tile: {tiles: [1, 1], clip_limit: 20, src.range: [0, 4000]}
        padded: {tiles: [2, 3], clip_limit: 300, src.range: [30000, 31000], src.pitch: odd, dst.offset: odd}
        unclipped: {tiles: [3, 2], clip_limit: 0, src.pattern: noise}

  - name: gpu_shape_sixteen_bits
    about: An item's strip of rows is cut short by the end of a tile, and by the end of the image.
    op: clahe
    inputs:
      src: {pattern: noise, size: [45, 38], depth: u16, seed: 3}
    params: {tiles: [2, 3], clip_limit: 300}
    variants: [fast_gpu]
    matrix:
      layout: *layouts

  - name: gpu_shape_twelve_bits
    about: The values lie on both sides of 4096, the first that has no room in local memory.
    op: clahe
    inputs:
      src: {pattern: noise, size: [45, 38], depth: u16, seed: 3, range: [4000, 4200]}
    params: {tiles: [1, 1], clip_limit: 300}
    variants: [fast_gpu]

  - name: gpu_shape_tall_cell
    about: The middle cell takes two groups, one below the other.
    op: clahe
    inputs:
      src: {pattern: noise, size: [5, 64], depth: u16, seed: 3, range: [0, 4095]}
    params: {tiles: [1, 2], clip_limit: 300}
    variants: [fast_gpu]

  - name: math_modes
    op: clahe
    inputs: *narrow
    params: {tiles: [3, 5], clip_limit: 9}
    variants: [cpu, fast]
    math: [default, relaxed]

  - name: photograph
    op: clahe
    inputs:
      src: {file: photos/text.png}
    matrix:
      clip_limit: [4, 2]

  - name: every_grid
    op: clahe
    tier: full
    inputs: *narrow
    matrix:
      tiles: [[1, 1], [2, 7], [8, 8], [16, 3]]
      clip_limit: [-1, 0.01, 1.5, 4, 40]
      src.size: [[8, 8], [64, 50], [128, 64], [333, 97]]
      src.pattern: [narrow, noise, ramp]
      layout: *layouts

  - name: every_wave_size
    op: clahe
    tier: full
    inputs: *narrow
    params: {tiles: [3, 2]}
    variants: [wave1, wave2, wave3, wave4, wave8, wave16, wave32, wave48, wave64, wave128, wave256]
    matrix:
      clip_limit: [0.5, 2, 30]
      src.depth: [u8, u16]
      src.pattern: [narrow, noise]

  - name: every_gpu_shape
    op: clahe
    tier: full
    inputs: *narrow
    params: {tiles: [3, 2], clip_limit: 30}
    variants: [fast_gpu]
    matrix:
      src.depth: [u8, u16]
      src.size: [[5, 3], [333, 97], [1056, 600]]
      layout: *layouts

  - name: large
    op: clahe
    tier: full
    inputs:
      src: {file: photos/camera.png, extend: [3840, 2160]}
    params: {clip_limit: 2}
    matrix:
      pixels:
        photograph: {}
        padded: {src.extend: [3833, 2157]}
        sixteen_bits: {src: {pattern: narrow, size: [3840, 2160], depth: u16}}
