format: 1
about: The functions of the API, and long use. docs/reference/api-functions.md and long-use.md say what each demands.
anchors:
  common: &common
    math: [default]
    # A prime length, since it is repeated to fill memory.
    inputs:
      src: {pattern: noise, size: [4093, 1], seed: 1}
  functions: &functions {<<: *common, op: function_commands}
cases:
  - <<: *functions
    name: platforms
    matrix: {block: [platform_queries, device_queries, device_lists, extension_functions, sub_devices, timers]}
  - {<<: *functions, name: contexts, matrix: {block: [context_queries, context_from_type, context_destructors, references]}}
  - {<<: *functions, name: queues, matrix: {block: [queue_queries, queue_with_properties, device_queue]}}
  - {<<: *functions, name: buffers, matrix: {block: [buffer_queries, buffer_with_properties, memory_destructors, migrate, pipe]}}
  - {<<: *functions, name: images, matrix: {block: [image_queries, image_with_properties, create_image_3d, image_formats]}}
  - {<<: *functions, name: samplers, matrix: {block: [sampler_queries, sampler_with_properties]}}
  - {<<: *functions, name: svm, matrix: {block: [svm_copy_and_fill, svm_map, svm_migrate, svm_free, svm_indirect]}}
  - <<: *functions
    name: programs
    matrix: {block: [program_queries, source_in_pieces, build_callback, compile_and_link, unload_compiler, built_in_kernels]}
  - <<: *functions
    name: kernels
    matrix: {block: [kernel_queries, argument_queries, sub_group_queries, all_kernels, clone, task, native_kernel]}
  - {<<: *functions, name: events, matrix: {block: [event_queries, profiling_queries, early_callbacks]}}
  - {<<: *functions, name: old_order, matrix: {block: [old_marker, old_barrier, old_wait_for_events]}}
  - {<<: *functions, name: failed_events, matrix: {block: [failed_event, failed_event_callback, after_a_failed_event]}}
  - <<: *functions
    name: errors
    matrix:
      block: [wrong_memory_calls, wrong_kernel_calls, wrong_event_calls, absent_features, absent_spir_v, program_release_callback]

  - {<<: *common, op: long_use, name: commands, matrix: {block: [launches, changing_arguments, transfers, maps, events, user_events]}}
  - <<: *common
    op: long_use
    name: objects
    matrix:
      block: [new_contexts, new_programs, new_queues, new_buffers, new_sub_buffers, new_images, new_kernels, living_objects]
  - {<<: *common, op: long_use, name: renewals, tier: full, params: {block: many_contexts}}

  - <<: *common
    op: call_sequence
    name: v1_short
    about: Short enough for a simulator.
    params: {version: 1, steps: 12}
    matrix: {seed: [98, 99, 100, 101]}
  - <<: *common
    op: call_sequence
    name: v1_quick
    about: Only 4 and 20 make contexts, which is slow on a GPU.
    params: {version: 1}
    matrix: {seed: [0, 1, 2, 3, 4, 7, 8, 9, 10, 14, 15, 16, 17, 20, 42, 43, 44, 45, 49, 50, 51]}
  - <<: *common
    op: call_sequence
    name: v1_long
    tier: full
    params: {version: 1}
    matrix:
      seed: [21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41]
      steps: [1000]
