format: 1
about: Kernels in shapes that have broken compilers. docs/reference/building-blocks.md lists them.
anchors:
  words: &words
    src: {pattern: noise, size: [48, 8], depth: u32, seed: 1}
cases:
  - name: loops
    about: A loop that never runs, or runs once, takes other paths through an optimised kernel.
    op: code_shape
    inputs: *words
    math: [default]
    matrix:
      shape: &loops
        [return_between_barriers, conditional_barriers, barrier_in_function, uneven_loops_between_barriers,
         private_matrix, loop_exits, switch_fallthrough, structs, swizzles_in_place, aliased_pointers, constant_tables,
         images_through_functions]
      rounds: [0, 1, 6]

  - name: straight
    op: code_shape
    inputs: *words
    params: {rounds: 3}
    math: [default]
    matrix:
      shape: &straight
        [return_before_barrier, barriers_in_branches, tree_reduction, local_tile, float_atomics, struct_argument,
         narrow_integers, tone_curve, switch_over_images, declarations]

  - name: relaxed_math
    op: code_shape
    inputs: *words
    params: {shape: tone_curve, rounds: 0}
    math: [relaxed]

  - name: long_loops
    op: code_shape
    tier: full
    inputs: &many_words
      src: {pattern: noise, size: [256, 64], depth: u32, seed: 2}
    params: {rounds: 16}
    math: [strict, relaxed]
    matrix:
      shape: *loops

  - name: many_groups
    op: code_shape
    tier: full
    inputs: *many_words
    params: {rounds: 16}
    math: [strict, relaxed]
    matrix:
      shape: *straight
