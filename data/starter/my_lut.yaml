format: 1
about: A kernel of your own, judged by the reference of the built-in `lut`.
cases:
  - name: my_lut
    op: lut
    inputs:
      src: {pattern: noise, size: [67, 45], depth: u8}
      table: {pattern: noise, size: [256, 1], depth: u8, seed: 2}
    matrix:
      src.channels: [1, 3]
      dst.pitch: [tight, padded]
    kernel:
      file: my_lut.cl
      options: "-D CHANNELS={{ src.channels }}"
      launches:
        - name: apply
          global: [dst.width, dst.height]
          local: [16, 4]
          args: [src, {int: src.pitch}, {int: src.offset}, table,
                 dst, {int: dst.pitch}, {int: dst.offset}, {int: dst.width}, {int: dst.height}]

# No built-in operation does what your kernel does? There are two more ways to judge it:
#   clconform init --judge snapshot     by what it gave on a driver that you trust (`expect: snapshot`)
#   clconform init --judge reference    by a program in any language (`reference: {command: [...]}`)
