format: 1
about: The blender, driven in each way that `host` has. Its programs are those of other cases, to save builds.
anchors:
  common: &common
    op: pyramid_blend
    variants: [plain]
    inputs:
      y0: {pattern: noise, size: [88, 22], seed: 1}
      uv0: {pattern: noise, size: [44, 11], channels: 2, seed: 2}
      y1: {pattern: noise, size: [80, 22], seed: 3}
      uv1: {pattern: noise, size: [40, 11], channels: 2, seed: 4}
    params: {levels: 2, out_width: 136, merge0_x: 24, merge1_x: 8, merge_width: 56, window_x: 24, window_width: 56, valid0_x: 8, valid1_end: 80}
cases:
  - <<: *common
    name: host_memory
    matrix:
      host.memory: [copy_host_pointer, use_host_pointer, use_unaligned_host_pointer, alloc_host_pointer]

  - <<: *common
    name: host_transfer
    matrix:
      host.transfer: [non_blocking, map, rect, staged]

  - <<: *common
    name: host_queue
    matrix:
      host.queue: [out_of_order, two_queues, threads]

  - <<: *common
    name: host_program
    tier: full
    matrix:
      host.program: [binary, compile_and_link, include_path, quoted_include_path]

  - <<: *common
    name: host_pairs
    tier: full
    combine: pairs
    matrix:
      host.program: [source, binary, compile_and_link, include_path, quoted_include_path]
      host.memory: [device, copy_host_pointer, use_host_pointer, use_unaligned_host_pointer, alloc_host_pointer]
      host.transfer: [blocking, non_blocking, map, rect, staged]
      host.queue: [in_order, out_of_order, two_queues, threads]
