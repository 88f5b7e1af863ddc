format: 1
about: >
  Outputs of OpenCV 5.1.0's CPU code (opencv.org), as evidence that the reference is right. A tolerance is the
  distance between the definition and OpenCV's own order of operations. Devices are held to the reference's bits.
cases:
  - name: vector_00_lut_u8
    op: lut
    inputs:
      src: {file: filters/00_lut_u8.src.npy}
      table: {file: filters/00_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/00_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_01_lut_u8
    op: lut
    inputs:
      src: {file: filters/01_lut_u8.src.npy, roi: [3, 4, 32, 18]}
      table: {file: filters/01_lut_u8.table.npy}
    params: {isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/01_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_02_lut_u8
    op: lut
    inputs:
      src: {file: filters/02_lut_u8.src.npy}
      table: {file: filters/02_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/02_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_03_lut_u8
    op: lut
    inputs:
      src: {file: filters/03_lut_u8.src.npy, roi: [1, 3, 15, 9]}
      table: {file: filters/03_lut_u8.table.npy}
    params: {isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/03_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_04_lut_u8
    op: lut
    inputs:
      src: {file: filters/04_lut_u8.src.npy}
      table: {file: filters/04_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/04_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_05_lut_u8
    op: lut
    inputs:
      src: {file: filters/05_lut_u8.src.npy}
      table: {file: filters/05_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/05_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_06_lut_u8
    op: lut
    inputs:
      src: {file: filters/06_lut_u8.src.npy}
      table: {file: filters/06_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/06_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_07_lut_u8
    op: lut
    inputs:
      src: {file: filters/07_lut_u8.src.npy}
      table: {file: filters/07_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/07_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_08_lut_u8
    op: lut
    inputs:
      src: {file: filters/08_lut_u8.src.npy}
      table: {file: filters/08_lut_u8.table.npy}
    variants: [plain]
    expect:
      dst: {file: filters/08_lut_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_09_box_filter_u8_constant
    op: box_filter
    inputs:
      src: {file: filters/09_box_filter_u8_constant.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: constant}
    variants: [plain]
    expect:
      dst: {file: filters/09_box_filter_u8_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_10_box_filter_u8_replicate
    op: box_filter
    inputs:
      src: {file: filters/10_box_filter_u8_replicate.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: replicate}
    variants: [plain]
    expect:
      dst: {file: filters/10_box_filter_u8_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_11_box_filter_u8_reflect
    op: box_filter
    inputs:
      src: {file: filters/11_box_filter_u8_reflect.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/11_box_filter_u8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_12_box_filter_u8_reflect101
    op: box_filter
    inputs:
      src: {file: filters/12_box_filter_u8_reflect101.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/12_box_filter_u8_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_13_box_filter_u8_wrap
    op: box_filter
    inputs:
      src: {file: filters/13_box_filter_u8_wrap.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/13_box_filter_u8_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_14_box_filter_u8_constant
    op: box_filter
    inputs:
      src: {file: filters/14_box_filter_u8_constant.src.npy, roi: [5, 1, 64, 32]}
    params: {ksize: [5, 5], anchor: [-1, -1], normalize: true, out_depth: u8, border: constant, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/14_box_filter_u8_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_15_box_filter_u8_replicate
    op: box_filter
    inputs:
      src: {file: filters/15_box_filter_u8_replicate.src.npy}
    params: {ksize: [3, 4], anchor: [2, 0], normalize: true, out_depth: u8, border: replicate}
    variants: [plain]
    expect:
      dst: {file: filters/15_box_filter_u8_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_16_box_filter_u8_reflect
    op: box_filter
    inputs:
      src: {file: filters/16_box_filter_u8_reflect.src.npy, roi: [3, 2, 22, 14]}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: u8, border: reflect, isolated: true}
    variants: [plain]
    expect:
      dst: {file: filters/16_box_filter_u8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_17_box_filter_u8_wrap
    op: box_filter
    inputs:
      src: {file: filters/17_box_filter_u8_wrap.src.npy, roi: [1, 0, 27, 13]}
    params: {ksize: [7, 10], anchor: [2, 2], normalize: true, out_depth: u8, border: wrap, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/17_box_filter_u8_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_18_box_filter_u8_reflect101
    op: box_filter
    inputs:
      src: {file: filters/18_box_filter_u8_reflect101.src.npy}
    params: {ksize: [4, 4], anchor: [-1, -1], normalize: true, out_depth: u8, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/18_box_filter_u8_reflect101.dst.npy, tolerance: {abs: 1}}
  - name: vector_19_box_filter_u8_wrap
    op: box_filter
    inputs:
      src: {file: filters/19_box_filter_u8_wrap.src.npy}
    params: {ksize: [20, 15], anchor: [-1, -1], normalize: true, out_depth: u8, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/19_box_filter_u8_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_20_box_filter_u8_reflect
    op: box_filter
    inputs:
      src: {file: filters/20_box_filter_u8_reflect.src.npy}
    params: {ksize: [2, 2], anchor: [-1, -1], normalize: false, out_depth: u8, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/20_box_filter_u8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_21_box_filter_u8_replicate
    op: box_filter
    inputs:
      src: {file: filters/21_box_filter_u8_replicate.src.npy, roi: [0, 3, 39, 23]}
    params: {ksize: [9, 5], anchor: [-1, -1], normalize: false, out_depth: i32, border: replicate, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/21_box_filter_u8_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_22_box_filter_u8_reflect101
    op: box_filter
    inputs:
      src: {file: filters/22_box_filter_u8_reflect101.src.npy}
    params: {ksize: [3, 7], anchor: [-1, -1], normalize: true, out_depth: f32, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/22_box_filter_u8_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_23_box_filter_u8_reflect
    op: box_filter
    inputs:
      src: {file: filters/23_box_filter_u8_reflect.src.npy}
    params: {ksize: [13, 11], anchor: [-1, -1], normalize: true, out_depth: u8, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/23_box_filter_u8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_24_box_filter_u8_reflect101
    op: box_filter
    inputs:
      src: {file: filters/24_box_filter_u8_reflect101.src.npy}
    params: {ksize: [5, 3], anchor: [-1, -1], normalize: false, out_depth: u16, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/24_box_filter_u8_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_25_box_filter_i16_wrap
    op: box_filter
    inputs:
      src: {file: filters/25_box_filter_i16_wrap.src.npy}
    params: {ksize: [10, 7], anchor: [4, 0], normalize: false, out_depth: i32, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/25_box_filter_i16_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_26_box_filter_u16_constant
    op: box_filter
    inputs:
      src: {file: filters/26_box_filter_u16_constant.src.npy}
    params: {ksize: [6, 5], anchor: [-1, -1], normalize: true, out_depth: u16, border: constant}
    variants: [plain]
    expect:
      dst: {file: filters/26_box_filter_u16_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_27_box_filter_i16_replicate
    op: box_filter
    inputs:
      src: {file: filters/27_box_filter_i16_replicate.src.npy, roi: [3, 3, 23, 11]}
    params: {ksize: [3, 2], anchor: [-1, -1], normalize: false, out_depth: i16, border: replicate, isolated: true}
    variants: [plain]
    expect:
      dst: {file: filters/27_box_filter_i16_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_28_box_filter_i8_reflect
    op: box_filter
    inputs:
      src: {file: filters/28_box_filter_i8_reflect.src.npy}
    params: {ksize: [3, 5], anchor: [-1, -1], normalize: true, out_depth: i8, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/28_box_filter_i8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_29_box_filter_i32_constant
    op: box_filter
    tier: full
    inputs:
      src: {file: filters/29_box_filter_i32_constant.src.npy}
    params: {ksize: [5, 3], anchor: [-1, -1], normalize: true, out_depth: i32, border: constant}
    variants: [plain]
    expect:
      dst: {file: filters/29_box_filter_i32_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_30_box_filter_f32_reflect101
    op: box_filter
    inputs:
      src: {file: filters/30_box_filter_f32_reflect101.src.npy}
    params: {ksize: [4, 4], anchor: [3, 1], normalize: true, out_depth: f32, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/30_box_filter_f32_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_31_box_filter_f32_wrap
    op: box_filter
    inputs:
      src: {file: filters/31_box_filter_f32_wrap.src.npy, roi: [3, 2, 21, 15]}
    params: {ksize: [7, 5], anchor: [-1, -1], normalize: true, out_depth: f32, border: wrap, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/31_box_filter_f32_wrap.dst.npy, tolerance: {abs: 2.39e-07}}
  - name: vector_32_box_filter_f64_wrap
    op: box_filter
    tier: full
    inputs:
      src: {file: filters/32_box_filter_f64_wrap.src.npy}
    params: {ksize: [6, 3], anchor: [-1, -1], normalize: true, out_depth: f64, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/32_box_filter_f64_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_33_sqr_box_filter_u8_reflect
    op: sqr_box_filter
    tier: full
    inputs:
      src: {file: filters/33_sqr_box_filter_u8_reflect.src.npy}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: f32, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/33_sqr_box_filter_u8_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_34_sqr_box_filter_u8_reflect101
    op: sqr_box_filter
    tier: full
    inputs:
      src: {file: filters/34_sqr_box_filter_u8_reflect101.src.npy, roi: [0, 3, 15, 19]}
    params: {ksize: [7, 4], anchor: [6, 3], normalize: false, out_depth: i32, border: reflect101, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/34_sqr_box_filter_u8_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_35_sqr_box_filter_u8_constant
    op: sqr_box_filter
    inputs:
      src: {file: filters/35_sqr_box_filter_u8_constant.src.npy}
    params: {ksize: [2, 2], anchor: [-1, -1], normalize: false, out_depth: u16, border: constant}
    variants: [plain]
    expect:
      dst: {file: filters/35_sqr_box_filter_u8_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_36_sqr_box_filter_u16_replicate
    op: sqr_box_filter
    inputs:
      src: {file: filters/36_sqr_box_filter_u16_replicate.src.npy, roi: [4, 1, 19, 17]}
    params: {ksize: [5, 5], anchor: [-1, -1], normalize: true, out_depth: f64, border: replicate, isolated: true}
    variants: [plain]
    expect:
      dst: {file: filters/36_sqr_box_filter_u16_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_37_sqr_box_filter_i16_replicate
    op: sqr_box_filter
    inputs:
      src: {file: filters/37_sqr_box_filter_i16_replicate.src.npy}
    params: {ksize: [3, 9], anchor: [-1, -1], normalize: false, out_depth: f32, border: replicate}
    variants: [plain]
    expect:
      dst: {file: filters/37_sqr_box_filter_i16_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_38_sqr_box_filter_f32_wrap
    op: sqr_box_filter
    tier: full
    inputs:
      src: {file: filters/38_sqr_box_filter_f32_wrap.src.npy}
    params: {ksize: [6, 7], anchor: [-1, -1], normalize: true, out_depth: f64, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/38_sqr_box_filter_f32_wrap.dst.npy, tolerance: {abs: 0}}
  - name: vector_39_sqr_box_filter_f32_reflect
    op: sqr_box_filter
    tier: full
    inputs:
      src: {file: filters/39_sqr_box_filter_f32_reflect.src.npy, roi: [4, 1, 21, 15]}
    params: {ksize: [3, 3], anchor: [-1, -1], normalize: true, out_depth: f32, border: reflect, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/39_sqr_box_filter_f32_reflect.dst.npy, tolerance: {abs: 1.91e-06}}
  - name: vector_40_sqr_box_filter_u8_constant
    op: sqr_box_filter
    inputs:
      src: {file: filters/40_sqr_box_filter_u8_constant.src.npy}
    params: {ksize: [3, 5], anchor: [-1, -1], normalize: true, out_depth: f64, border: constant}
    variants: [plain]
    expect:
      dst: {file: filters/40_sqr_box_filter_u8_constant.dst.npy, tolerance: {abs: 0}}
  - name: vector_41_sobel_u8_constant
    op: sobel
    inputs:
      src: {file: filters/41_sobel_u8_constant.src.npy}
    params: {aperture: 3, scale: 1.0, border: constant}
    variants: [plain]
    expect:
      dx: {file: filters/41_sobel_u8_constant.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/41_sobel_u8_constant.dy.npy, tolerance: {abs: 0}}
  - name: vector_42_sobel_u8_reflect101
    op: sobel
    inputs:
      src: {file: filters/42_sobel_u8_reflect101.src.npy, roi: [2, 5, 37, 19]}
    params: {aperture: 5, scale: 0.125, border: reflect101, isolated: true}
    variants: [plain]
    expect:
      dx: {file: filters/42_sobel_u8_reflect101.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/42_sobel_u8_reflect101.dy.npy, tolerance: {abs: 0}}
  - name: vector_43_sobel_u8_constant
    op: sobel
    inputs:
      src: {file: filters/43_sobel_u8_constant.src.npy, roi: [0, 5, 29, 25]}
    params: {aperture: 7, scale: 0.125, border: constant, isolated: false}
    variants: [plain]
    expect:
      dx: {file: filters/43_sobel_u8_constant.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/43_sobel_u8_constant.dy.npy, tolerance: {abs: 0}}
  - name: vector_44_sobel_u8_reflect
    op: sobel
    inputs:
      src: {file: filters/44_sobel_u8_reflect.src.npy, roi: [4, 4, 35, 23]}
    params: {aperture: scharr, scale: 0.125, border: reflect, isolated: false}
    variants: [plain]
    expect:
      dx: {file: filters/44_sobel_u8_reflect.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/44_sobel_u8_reflect.dy.npy, tolerance: {abs: 0}}
  - name: vector_45_sobel_f32_wrap
    op: sobel
    inputs:
      src: {file: filters/45_sobel_f32_wrap.src.npy}
    params: {aperture: 3, scale: 1.0, border: wrap}
    variants: [plain]
    expect:
      dx: {file: filters/45_sobel_f32_wrap.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/45_sobel_f32_wrap.dy.npy, tolerance: {abs: 0}}
  - name: vector_46_sobel_f32_replicate
    op: sobel
    inputs:
      src: {file: filters/46_sobel_f32_replicate.src.npy, roi: [4, 1, 39, 19]}
    params: {aperture: 5, scale: 1.0, border: replicate, isolated: true}
    variants: [plain]
    expect:
      dx: {file: filters/46_sobel_f32_replicate.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/46_sobel_f32_replicate.dy.npy, tolerance: {abs: 0}}
  - name: vector_47_sobel_f32_reflect101
    op: sobel
    inputs:
      src: {file: filters/47_sobel_f32_reflect101.src.npy, roi: [4, 5, 35, 17]}
    params: {aperture: 7, scale: 1.0, border: reflect101, isolated: false}
    variants: [plain]
    expect:
      dx: {file: filters/47_sobel_f32_reflect101.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/47_sobel_f32_reflect101.dy.npy, tolerance: {abs: 0}}
  - name: vector_48_sobel_f32_reflect
    op: sobel
    inputs:
      src: {file: filters/48_sobel_f32_reflect.src.npy, roi: [0, 2, 37, 23]}
    params: {aperture: scharr, scale: 0.125, border: reflect, isolated: false}
    variants: [plain]
    expect:
      dx: {file: filters/48_sobel_f32_reflect.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/48_sobel_f32_reflect.dy.npy, tolerance: {abs: 0}}
  - name: vector_49_sobel_u8_constant
    op: sobel
    inputs:
      src: {file: filters/49_sobel_u8_constant.src.npy}
    params: {aperture: 3, scale: 0.000326797385620915, border: constant}
    variants: [plain]
    expect:
      dx: {file: filters/49_sobel_u8_constant.dx.npy, tolerance: {abs: 3.03e-08}}
      dy: {file: filters/49_sobel_u8_constant.dy.npy, tolerance: {abs: 3.03e-08}}
  - name: vector_50_sobel_u8_reflect101
    op: sobel
    inputs:
      src: {file: filters/50_sobel_u8_reflect101.src.npy}
    params: {aperture: 7, scale: 1.0, border: reflect101}
    variants: [plain]
    expect:
      dx: {file: filters/50_sobel_u8_reflect101.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/50_sobel_u8_reflect101.dy.npy, tolerance: {abs: 0}}
  - name: vector_51_sobel_u8_wrap
    op: sobel
    inputs:
      src: {file: filters/51_sobel_u8_wrap.src.npy}
    params: {aperture: scharr, scale: 1.0, border: wrap}
    variants: [plain]
    expect:
      dx: {file: filters/51_sobel_u8_wrap.dx.npy, tolerance: {abs: 0}}
      dy: {file: filters/51_sobel_u8_wrap.dy.npy, tolerance: {abs: 0}}
  - name: vector_52_corner_harris_u8_reflect101
    op: corner_harris
    inputs:
      src: {file: filters/52_corner_harris_u8_reflect101.src.npy}
    params: {block_size: 2, aperture: 3, border: reflect101, k: 0.06}
    variants: [plain]
    expect:
      dst: {file: filters/52_corner_harris_u8_reflect101.dst.npy, tolerance: {abs: 2.33e-09}}
  - name: vector_53_corner_harris_u8_reflect
    op: corner_harris
    inputs:
      src: {file: filters/53_corner_harris_u8_reflect.src.npy, roi: [5, 3, 39, 25]}
    params: {block_size: 3, aperture: 5, border: reflect, k: 0.15, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/53_corner_harris_u8_reflect.dst.npy, tolerance: {abs: 4.48e-08}}
  - name: vector_54_corner_harris_u8_constant
    op: corner_harris
    inputs:
      src: {file: filters/54_corner_harris_u8_constant.src.npy, roi: [1, 2, 37, 19]}
    params: {block_size: 5, aperture: 7, border: constant, k: 0.15, isolated: true}
    variants: [plain]
    expect:
      dst: {file: filters/54_corner_harris_u8_constant.dst.npy, tolerance: {abs: 7.63e-06}}
  - name: vector_55_corner_harris_f32_wrap
    op: corner_harris
    inputs:
      src: {file: filters/55_corner_harris_f32_wrap.src.npy}
    params: {block_size: 3, aperture: scharr, border: wrap, k: 0.06}
    variants: [plain]
    expect:
      dst: {file: filters/55_corner_harris_f32_wrap.dst.npy, tolerance: {abs: 0.000489}}
  - name: vector_56_corner_harris_f32_replicate
    op: corner_harris
    inputs:
      src: {file: filters/56_corner_harris_f32_replicate.src.npy, roi: [0, 5, 32, 21]}
    params: {block_size: 4, aperture: 3, border: replicate, k: 0.06, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/56_corner_harris_f32_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_57_corner_harris_f32_reflect101
    op: corner_harris
    inputs:
      src: {file: filters/57_corner_harris_f32_reflect101.src.npy}
    params: {block_size: 2, aperture: 5, border: reflect101, k: 0.06}
    variants: [plain]
    expect:
      dst: {file: filters/57_corner_harris_f32_reflect101.dst.npy, tolerance: {abs: 0}}
  - name: vector_58_corner_harris_u8_reflect
    op: corner_harris
    inputs:
      src: {file: filters/58_corner_harris_u8_reflect.src.npy}
    params: {block_size: 7, aperture: 7, border: reflect, k: 0.06}
    variants: [plain]
    expect:
      dst: {file: filters/58_corner_harris_u8_reflect.dst.npy, tolerance: {abs: 3.58e-07}}
  - name: vector_59_corner_min_eigen_u8_reflect101
    op: corner_min_eigen
    inputs:
      src: {file: filters/59_corner_min_eigen_u8_reflect101.src.npy}
    params: {block_size: 2, aperture: 3, border: reflect101}
    variants: [plain]
    expect:
      dst: {file: filters/59_corner_min_eigen_u8_reflect101.dst.npy, tolerance: {abs: 2.24e-08}}
  - name: vector_60_corner_min_eigen_u8_constant
    op: corner_min_eigen
    inputs:
      src: {file: filters/60_corner_min_eigen_u8_constant.src.npy, roi: [5, 3, 33, 25]}
    params: {block_size: 3, aperture: 5, border: constant, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/60_corner_min_eigen_u8_constant.dst.npy, tolerance: {abs: 8.95e-08}}
  - name: vector_61_corner_min_eigen_u8_replicate
    op: corner_min_eigen
    inputs:
      src: {file: filters/61_corner_min_eigen_u8_replicate.src.npy, roi: [1, 3, 29, 17]}
    params: {block_size: 6, aperture: 7, border: replicate, isolated: true}
    variants: [plain]
    expect:
      dst: {file: filters/61_corner_min_eigen_u8_replicate.dst.npy, tolerance: {abs: 9.54e-07}}
  - name: vector_62_corner_min_eigen_f32_wrap
    op: corner_min_eigen
    inputs:
      src: {file: filters/62_corner_min_eigen_f32_wrap.src.npy}
    params: {block_size: 3, aperture: scharr, border: wrap}
    variants: [plain]
    expect:
      dst: {file: filters/62_corner_min_eigen_f32_wrap.dst.npy, tolerance: {abs: 5.73e-06}}
  - name: vector_63_corner_min_eigen_f32_reflect
    op: corner_min_eigen
    inputs:
      src: {file: filters/63_corner_min_eigen_f32_reflect.src.npy, roi: [0, 3, 32, 21]}
    params: {block_size: 4, aperture: 3, border: reflect, isolated: false}
    variants: [plain]
    expect:
      dst: {file: filters/63_corner_min_eigen_f32_reflect.dst.npy, tolerance: {abs: 0}}
  - name: vector_64_corner_min_eigen_f32_replicate
    op: corner_min_eigen
    inputs:
      src: {file: filters/64_corner_min_eigen_f32_replicate.src.npy}
    params: {block_size: 2, aperture: scharr, border: replicate}
    variants: [plain]
    expect:
      dst: {file: filters/64_corner_min_eigen_f32_replicate.dst.npy, tolerance: {abs: 0}}
  - name: vector_65_corner_min_eigen_u8_reflect
    op: corner_min_eigen
    inputs:
      src: {file: filters/65_corner_min_eigen_u8_reflect.src.npy}
    params: {block_size: 8, aperture: 5, border: reflect}
    variants: [plain]
    expect:
      dst: {file: filters/65_corner_min_eigen_u8_reflect.dst.npy, tolerance: {abs: 2.99e-08}}
  - name: vector_66_clahe_u8
    op: clahe
    tier: full
    inputs:
      src: {file: filters/66_clahe_u8.src.npy}
    params: {clip_limit: 40.0, tiles: [8, 8]}
    expect:
      dst: {file: filters/66_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_67_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/67_clahe_u8.src.npy}
    params: {clip_limit: 3.7, tiles: [2, 2]}
    expect:
      dst: {file: filters/67_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_68_clahe_u8
    op: clahe
    tier: full
    inputs:
      src: {file: filters/68_clahe_u8.src.npy}
    params: {clip_limit: 6.0, tiles: [4, 4]}
    expect:
      dst: {file: filters/68_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_69_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/69_clahe_u8.src.npy}
    params: {clip_limit: 12.0, tiles: [8, 8]}
    expect:
      dst: {file: filters/69_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_70_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/70_clahe_u8.src.npy}
    params: {clip_limit: 0.0, tiles: [3, 4]}
    expect:
      dst: {file: filters/70_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_71_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/71_clahe_u8.src.npy}
    params: {clip_limit: 2.0, tiles: [1, 1]}
    expect:
      dst: {file: filters/71_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_72_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/72_clahe_u8.src.npy, roi: [1, 1, 47, 35]}
    params: {clip_limit: 4.0, tiles: [4, 2], isolated: false}
    expect:
      dst: {file: filters/72_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_73_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/73_clahe_u8.src.npy, roi: [4, 3, 43, 27]}
    params: {clip_limit: 20.0, tiles: [6, 4], isolated: true}
    expect:
      dst: {file: filters/73_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_74_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/74_clahe_u8.src.npy, roi: [1, 0, 31, 21]}
    params: {clip_limit: 30.0, tiles: [8, 6], isolated: false}
    expect:
      dst: {file: filters/74_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_75_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/75_clahe_u8.src.npy}
    params: {clip_limit: 0.0, tiles: [8, 8]}
    expect:
      dst: {file: filters/75_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_76_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/76_clahe_u8.src.npy}
    params: {clip_limit: 0.5, tiles: [1, 3]}
    expect:
      dst: {file: filters/76_clahe_u8.dst.npy, tolerance: {abs: 0}}
  - name: vector_77_clahe_u16
    op: clahe
    tier: full
    inputs:
      src: {file: filters/77_clahe_u16.src.npy}
    params: {clip_limit: 40.0, tiles: [4, 2]}
    expect:
      dst: {file: filters/77_clahe_u16.dst.npy, tolerance: {abs: 0}}
  - name: vector_78_clahe_u16
    op: clahe
    tier: full
    inputs:
      src: {file: filters/78_clahe_u16.src.npy, roi: [2, 5, 41, 33]}
    params: {clip_limit: 900.0, tiles: [2, 4], isolated: false}
    expect:
      dst: {file: filters/78_clahe_u16.dst.npy, tolerance: {abs: 0}}
  - name: vector_79_clahe_u8
    op: clahe
    inputs:
      src: {file: filters/79_clahe_u8.src.npy}
    params: {clip_limit: 1.0, tiles: [1, 2]}
    expect:
      dst: {file: filters/79_clahe_u8.dst.npy, tolerance: {abs: 0}}
