format: 1
about: All that a device claims, at the edge and at the thresholds below it. docs/reference/limits.md has the sizes.
anchors:
  # The worker compares, and the output is the number of wrong bytes.
  quick: &quick {op: limits, math: [default], constant_output: true}
  full: &full {op: limits, math: [default], constant_output: true, tier: full}
cases:
  - <<: *quick
    name: transfers
    matrix:
      block: &transfers [write, write_later, read, read_later, copy, fill_1, fill_4, fill_128, map_read, map_write, map_invalidate]
  - {<<: *quick, name: rectangles, matrix: {block: &rectangles [write_rect, read_rect, copy_rect]}}
  - {<<: *quick, name: buffers, matrix: {block: &buffers [allocate, alloc_host_pointer, copy_host_pointer, use_host_pointer, sub_buffers]}}
  - {<<: *quick, name: objects, matrix: {block: [many_buffers, many_images]}}
  - <<: *quick
    name: images
    matrix:
      block: [write, read, fill, copy_to, copy_from, from_buffer, to_buffer, map_read, map_write, copy_host_pointer, kernel_read, kernel_sample, kernel_write]
      image: [1d, 2d, 3d, 1d_array, 2d_array, 1d_buffer]
    exclude:
      - {block: copy_host_pointer, image: 1d_buffer}
      - {block: kernel_sample, image: 1d_buffer}
  - {<<: *quick, name: images_and_linear_memory, matrix: {block: [host_pitches, buffer_offsets, use_host_pointer], image: [2d, 3d]}}
  - <<: *quick
    name: launches
    matrix:
      block: [groups_y, groups_z, groups_x, items_x, items_y, items_z, grids, free_groups, offsets, ids_past_31_bits, ids_past_32_bits]
  - {<<: *quick, name: groups, matrix: {block: [group_width, group_height, group_depth, group_shapes]}}
  - {<<: *quick, name: kernel_memory, matrix: {block: [local_argument, local_array, constant_buffer]}}
  - <<: *quick
    name: arguments
    matrix:
      block: [most_arguments, largest_arguments, largest_struct, global_pointers, constant_pointers, local_pointers]
  - {<<: *quick, name: image_arguments, matrix: {block: [read_images, write_images, read_write_images, samplers]}}

  - {<<: *full, name: transfers_past_2_gib, params: {up_to: 2gib}, matrix: {block: *transfers}}
  - {<<: *full, name: transfers_past_4_gib, params: {up_to: 4gib}, matrix: {block: [write, read, copy, fill_4, map_read]}}
  - {<<: *full, name: rectangles_past_2_gib, params: {up_to: 2gib}, matrix: {block: *rectangles}}
  - {<<: *full, name: buffers_past_2_gib, params: {up_to: 2gib}, matrix: {block: *buffers}}
  - {<<: *full, name: buffer_past_4_gib, params: {up_to: 4gib, block: allocate}}
  - {<<: *full, name: all_memory, params: {up_to: edge}, matrix: {block: [allocate, constant_buffer, many_buffers]}}
  - <<: *full
    name: images_of_1_gib
    params: {up_to: 1gib}
    matrix:
      block: [write, read, copy_from, kernel_read, kernel_write]
      image: [2d, 3d, 1d_array, 2d_array]
  - {<<: *full, name: images_of_4_gib, params: {up_to: 4gib, block: fill}, matrix: {image: [2d, 3d, 2d_array]}}
  - {<<: *full, name: longest_image, params: {up_to: edge, image: 1d_buffer}, matrix: {block: [fill, kernel_read]}}
  - {<<: *full, name: most_items, matrix: {block: [items_past_31_bits, items_past_32_bits]}}
