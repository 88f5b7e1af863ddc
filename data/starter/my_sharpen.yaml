format: 1
about: A kernel of your own, judged by a program. This one needs Python and NumPy.
cases:
  - name: my_sharpen
    reference: {command: [python3, my_sharpen.py]}
    inputs:
      src: {pattern: noise, size: [67, 45], depth: u8, range: [64, 192]}
    outputs:
      dst: {like: src}
    matrix:
      amount: [1, 3]
    kernel:
      file: my_sharpen.cl
      launches:
        - name: sharpen
          global: [dst.width, dst.height]
          local: [16, 2]
          args: [src, dst, {int: dst.width}, {int: dst.height}, {int: amount}]
