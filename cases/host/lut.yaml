format: 1
about: LUT, driven in each way that `host` has. Its programs are those of other cases, to save builds.
anchors:
  common: &common
    op: lut
    variants: [fast]
    inputs:
      src: {pattern: noise, size: [67, 13], seed: 1, pitch: padded}
      table: {pattern: noise, size: [256, 1], seed: 2}
    outputs:
      dst: {pitch: padded}
cases:
  - <<: *common
    name: host_memory
    matrix:
      host.memory: [copy_host_pointer, use_host_pointer, use_unaligned_host_pointer, alloc_host_pointer]

  - <<: *common
    name: shared_memory
    matrix:
      host.memory: [svm_coarse, svm_fine, svm_atomics, svm_system]
      host.queue: [in_order, two_queues]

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
