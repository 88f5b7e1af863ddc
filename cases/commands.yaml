format: 1
about: Building blocks for the commands of the API. docs/reference/building-blocks.md says what each demands.
anchors:
  common: &common
    math: [default]
    # A prime length, since it is repeated to fill memory.
    inputs:
      src: {pattern: noise, size: [4093, 1], seed: 1}
  kinds: &kinds [1d, 2d, 3d, 1d_array, 2d_array]
cases:
  - {<<: *common, op: buffer_commands, name: transfers, matrix: {block: [read, write, copy, fill, large]}}
  - {<<: *common, op: buffer_commands, name: rectangles, matrix: {block: [read_rect, write_rect, copy_rect]}}
  - {<<: *common, op: buffer_commands, name: maps, matrix: {block: [map, map_allocated]}}
  - {<<: *common, op: buffer_commands, name: host_pointers, matrix: {block: [copy_host_pointer, use_host_pointer, use_odd_host_pointer]}}
  - {<<: *common, op: buffer_commands, name: sub_buffers, matrix: {block: [sub_buffer_transfers, sub_buffer_copy, sub_buffer_fill, sub_buffer_rect_transfers, sub_buffer_rect_copy]}}
  - {<<: *common, op: buffer_commands, name: host_access, matrix: {block: [host_access, host_access_refusals]}}

  - <<: *common
    op: image_commands
    name: kinds
    matrix:
      block: &image_blocks [read, write, copy, fill, map, to_buffer, from_buffer]
      image: *kinds
  - <<: *common
    op: image_commands
    name: formats
    about: Texels of 1, 4 and 16 bytes, and an order that a fill must swap.
    matrix:
      block: *image_blocks
      format:
        r8: {order: r}
        bgra8: {order: bgra, type: unorm_int8}
        rgba32: {type: unsigned_int32}
  - {<<: *common, op: image_commands, name: pitched_host_pointers, matrix: {block: [copy_host_pointer, use_host_pointer], image: *kinds}}
  - {<<: *common, op: image_commands, name: sub_buffer_copies, matrix: {block: [to_sub_buffer, from_sub_buffer]}}
  - {<<: *common, op: image_commands, name: over_buffers, params: {block: over_buffer}, matrix: {image: [1d, 2d]}}
  - {<<: *common, op: image_commands, name: create_image_2d, params: {block: create_image_2d}}

  - {<<: *common, op: launch_commands, name: work_items, matrix: {block: [work_items_1d, work_items_2d, work_items_3d, variable_dimension]}}
  - {<<: *common, op: launch_commands, name: global_offsets, matrix: {block: [offset_1d, offset_2d, offset_3d, free_group_size]}}
  - {<<: *common, op: launch_commands, name: arguments, matrix: {block: [vector_arguments, long_arguments, struct_arguments, padded_struct, null_pointer]}}
  - {<<: *common, op: launch_commands, name: kernel_objects, matrix: {block: [changed_arguments, released_in_use]}}

  - {<<: *common, op: order_commands, name: wait_lists, matrix: {block: [in_order, user_events, across_queues, out_of_order, images_across_queues]}}
  - {<<: *common, op: order_commands, name: markers, matrix: {block: [markers, markers_out_of_order]}}
  - {<<: *common, op: order_commands, name: barriers, matrix: {block: [barriers, barriers_out_of_order]}}
  - {<<: *common, op: order_commands, name: callbacks, matrix: {block: [callbacks, callback_opens_a_gate]}}
  - {<<: *common, op: order_commands, name: waiting, matrix: {block: [flush, blocking_calls]}}
  - {<<: *common, op: order_commands, name: many_events, params: {block: many_events}}

  - {<<: *common, op: build_commands, name: headers, matrix: {block: [include, embedded_headers]}}
  - <<: *common
    op: build_commands
    name: quoted_include_path
    about: darktable builds every kernel in this way.
    matrix: {block: [quoted_include, include_with_a_space]}
  - <<: *common
    op: build_commands
    name: no_space_after_i
    about: OpenCL writes a space after -I, so this demand is the suite's own. darktable leaves the space out.
    matrix: {block: [joined_include, joined_quoted_include]}
  - {<<: *common, op: build_commands, name: rebuilds, matrix: {block: [changed_header, other_defines]}}
  - {<<: *common, op: build_commands, name: default_version, params: {block: default_version}}
  - {<<: *common, op: build_commands, name: versions, matrix: {block: [opencl_c_1_1, opencl_c_1_2, opencl_c_2_0, opencl_c_3_0, opencl_c_3_1]}}
  - <<: *common
    op: build_commands
    name: inline_functions
    about: C99 lets a plain `inline` function fail to link. OpenCV and darktable rely on it all the same.
    params: {block: inline_functions}
  - <<: *common
    op: build_commands
    name: failed_build
    about: OpenCL does not say what a log holds, so the demand that it is not empty is the suite's own.
    params: {block: failed_build}

  - {<<: *common, op: size_commands, name: images, tier: full, matrix: {block: [widest_image, tallest_image, largest_image]}}
  - {<<: *common, op: size_commands, name: buffers, tier: full, matrix: {block: [past_2_gib, past_4_gib]}}
  - {<<: *common, op: size_commands, name: global_ids, tier: full, matrix: {block: [ids_past_2_gib, ids_past_4_gib]}}
