format: 1
about: printf, build options, and what OpenCL 2.0 and later added. docs/reference/language-features.md says what each demands.
anchors:
  common: &common
    math: [default]
  integers: &integers [i8, u8, i16, u16, i32, u32, i64, u64]
  forms: &forms [work_group, relaxed, acq_rel, seq_cst, all_devices, implicit]
  link_options: &link_options
    [-cl-denorms-are-zero, -cl-unsafe-math-optimizations, -cl-finite-math-only, -cl-fast-relaxed-math]
cases:
  - <<: *common
    op: printf
    name: formats
    matrix: {block: [integers, flags, longs, floats, special_floats, doubles, halves, text, vectors, wide_vectors]}
  - {<<: *common, op: printf, name: launches, matrix: {block: [result, order, many_items]}}

  - <<: *common
    op: build_option
    name: compiler
    matrix:
      option:
        single_precision_constant: {options: [-cl-single-precision-constant]}
        denorms_are_zero: {options: [-cl-denorms-are-zero]}
        rounded_divide_sqrt: {options: [-cl-fp32-correctly-rounded-divide-sqrt]}
        opt_disable: {options: [-cl-opt-disable]}
        strict_aliasing: {options: [-cl-strict-aliasing]}
        uniform_work_group_size: {options: [-cl-uniform-work-group-size]}
        no_subgroup_ifp: {options: [-cl-no-subgroup-ifp]}
        mad_enable: {options: [-cl-mad-enable]}
        no_signed_zeros: {options: [-cl-no-signed-zeros]}
        unsafe_math: {options: [-cl-unsafe-math-optimizations]}
        finite_math_only: {options: [-cl-finite-math-only]}
        fast_relaxed_math: {options: [-cl-fast-relaxed-math]}
        no_warnings: {options: [-w]}
        warnings_are_errors: {options: [-Werror, -cl-kernel-arg-info]}
        debug: {options: [-g]}
  - <<: *common
    op: build_option
    name: linker
    matrix:
      option:
        math: {stage: link, options: *link_options}
        no_signed_zeros: {stage: link, options: [-cl-no-signed-zeros]}
        no_subgroup_ifp: {stage: link, options: [-cl-no-subgroup-ifp]}
        plain_library: {stage: library, options: []}
        library: {stage: library, options: [-cl-fast-relaxed-math]}
        open_library: {stage: open_library, options: [-cl-finite-math-only]}
  - <<: *common
    op: option_refusal
    name: refusals
    matrix:
      refusal:
        warning: {option: -Werror}
        warning_after_no_warnings: {option: -Werror, after: -w}
        uneven_groups: {option: -cl-uniform-work-group-size}

  - {<<: *common, op: feature_macros, name: as_listed, constant_output: true}

  - {<<: *common, op: c11_atomics, name: types, matrix: {type: [i32, u32, i64, u64, f32, f64], form: [work_group, implicit]}}
  - {<<: *common, op: c11_atomics, name: orders, params: {type: i32}, matrix: {form: [relaxed, acq_rel, seq_cst, all_devices]}}
  - {<<: *common, op: c11_atomics, name: generic, params: {type: u32, generic: true}, matrix: {form: [work_group, implicit]}}
  - <<: *common
    op: c11_atomics
    name: every_overload
    tier: full
    matrix: {type: [i32, u32, i64, u64, f32, f64], form: *forms, generic: [false, true]}
  - {<<: *common, op: c11_order, name: flags, params: {block: flags}, matrix: {form: [work_group, implicit]}}
  - {<<: *common, op: c11_order, name: handover, params: {block: handover}, matrix: {form: [work_group, relaxed, acq_rel]}}
  - {<<: *common, op: c11_order, name: pointer_sized, params: {block: pointer_sized, form: work_group}}
  - <<: *common
    op: c11_order
    name: every_form
    tier: full
    matrix: {block: [flags, handover, pointer_sized], form: [work_group, relaxed, acq_rel, seq_cst, implicit]}

  - <<: *common
    op: work_group
    name: functions
    params: {global: [300], local: [100]}
    matrix: {type: [i32, u32, i64, u64, f16, f32, f64]}
  - {<<: *common, op: work_group, name: other_truths, params: {type: i32, global: [248], local: [124], other_truths: true}}
  - <<: *common
    op: work_group
    name: shapes
    params: {type: i32}
    matrix:
      shape:
        one: {global: [3], local: [1]}
        largest: {global: [3072], local: [1024]}
        flat: {global: [21, 10], local: [7, 5]}
        cube: {global: [15, 6, 8], local: [5, 3, 4]}
  - <<: *common
    op: work_group
    name: smaller_last_groups
    params: {type: i32}
    matrix:
      shape:
        row: {global: [229], local: [64]}
        flat: {global: [25, 13], local: [7, 5]}

  - <<: *common
    op: linear_ids
    name: uniform_groups
    matrix:
      shape:
        row: {global: [48], local: [16], offset: [5]}
        cube: {global: [8, 6, 4], local: [4, 3, 2], offset: [3, 2, 1]}
  - <<: *common
    op: linear_ids
    name: non_uniform_groups
    matrix:
      shape:
        row: {global: [101], local: [32]}
        one_left_over: {global: [129], local: [64], offset: [7]}
        less_than_a_group: {global: [5], local: [16]}
        flat: {global: [19, 11], local: [8, 4], offset: [3, 2]}
        only_rows: {global: [16, 7], local: [8, 4]}
        cube: {global: [7, 5, 5], local: [4, 3, 2], offset: [3, 2, 1]}

  - <<: *common
    op: sub_group
    name: newer_functions
    inputs:
      src: {pattern: noise, size: [50, 3], depth: i32}
    params: {type: i32, group: 64}
    matrix: {function: [enqueued_count, scoped_barrier]}

  - {<<: *common, op: generic_space, name: pointers, matrix: {block: [pointers, casts, built_ins]}}
  - {<<: *common, op: generic_space, name: fences, params: {block: fences}, constant_output: true}
  - {<<: *common, op: program_variables, name: across_launches}

  - <<: *common
    op: read_write_image
    name: texels
    matrix:
      order: [rgba, r]
      type: [unorm_int8, half_float, float, unsigned_int8, unsigned_int16, unsigned_int32, signed_int8, signed_int16, signed_int32]
  - <<: *common
    op: read_write_image
    name: kinds
    params: {order: rgba, type: unorm_int8}
    matrix: {kind: &kinds [1d, 3d, 1d_array, 2d_array]}
  - <<: *common
    op: read_write_image
    name: integer_kinds
    tier: full
    params: {order: rgba}
    matrix: {kind: *kinds, type: [unsigned_int16, signed_int32]}

  - {<<: *common, op: bit_functions, name: ctz, params: {function: ctz}, matrix: {type: *integers}}
  - <<: *common
    op: bit_functions
    name: extended
    matrix:
      function: [bit_reverse, bitfield_insert, bitfield_extract_signed, bitfield_extract_unsigned]
      type: *integers
  - {<<: *common, op: dot_products, name: bytes, matrix: {packed: [false, true]}}

  - <<: *common
    op: shared_memory
    name: linked_list
    params: {block: pointers}
    matrix: {sharing: [svm_coarse, svm_fine, svm_atomics, svm_system]}
  - {<<: *common, op: shared_memory, name: atomics, params: {block: atomics, sharing: svm_atomics}}

  - {<<: *common, op: spirv_constants, name: versions, matrix: {minor: [1, 2, 3, 4, 5, 6]}}
  - {<<: *common, op: spirv_constants, name: specialised, params: {minor: 1, specialised: true}}
