cases:
  - name: denormals
    op: box_filter
    inputs:
      src: {pattern: denormals, size: [8, 8], depth: f32}
    params: {ksize: [3, 3]}
    variants: [plain]
