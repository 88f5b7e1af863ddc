format: 1
cases:
  - name: levels
    op: threshold
    inputs:
      src: {pattern: noise, size: [67, 45], pitch: odd}
    matrix:
      level: [0, 127, 254]
      src.channels: [1, 3]
    kernel:
      file: threshold.cl
      launches:
        - name: threshold
          global: [dst.width * dst.channels, dst.height]
          local: [16, 4]
          args: [src, {int: src.pitch}, dst, {int: dst.pitch}, {int2: [dst.width * dst.channels, dst.height]}, {uchar: level}]
