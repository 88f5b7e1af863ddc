format: 1
about: A kernel of your own, judged by what it gave when you ran `clconform snapshot`.
cases:
  - name: my_gamma
    expect: snapshot
    inputs:
      src: {pattern: noise, size: [67, 45], depth: f32, range: [0.001, 1]}
    outputs:
      dst: {like: src}
    # OpenCL lets `pow` be off by 16 ulp, so two sound drivers may differ by 32: a share of 32 * 2^-23.
    tolerance: {rel: 3.9e-6}
    matrix:
      gamma: [0.45, 2.2]
    kernel:
      file: my_gamma.cl
      launches:
        - name: apply_gamma
          global: [dst.width, dst.height]
          local: [16, 2]
          args: [src, dst, {int: dst.width}, {int: dst.height}, {float: gamma}]
