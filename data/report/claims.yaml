# For the report's page of claims: the checks that rely on each claim, as patterns for their ids.
# A claim that is not here has no check. A limit needs no patterns if the records of its checks say how far they went.
texel_checks: [image_load/*, image_store/*, image_sample/*, image_read/*, read_write_image/*]
claims:
  # Limits
  CL_DEVICE_ADDRESS_BITS: {note: Ids go past 2^32 and no further.}
  CL_DEVICE_GLOBAL_MEM_SIZE: {note: 'Nothing promises that all of it is free, so the full tier takes half.'}
  CL_DEVICE_MAX_WORK_GROUP_SIZE: &kernel_limit {note: A built kernel may allow fewer items than the device.}
  CL_DEVICE_MAX_WORK_ITEM_SIZES[0]: *kernel_limit
  CL_DEVICE_MAX_WORK_ITEM_SIZES[1]: *kernel_limit
  CL_DEVICE_MAX_WORK_ITEM_SIZES[2]: *kernel_limit
  CL_DEVICE_LOCAL_MEM_SIZE: {note: A driver may take some for itself.}
  CL_DEVICE_MAX_CONSTANT_ARGS: &arguments
    note: '`CL_DEVICE_MAX_PARAMETER_SIZE` limits all arguments together, the output among them.'
  CL_DEVICE_MAX_READ_IMAGE_ARGS: *arguments
  CL_DEVICE_MAX_WRITE_IMAGE_ARGS: *arguments
  CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: *arguments
  CL_DEVICE_MAX_SAMPLERS: *arguments
  CL_DEVICE_IMAGE_PITCH_ALIGNMENT: &over_a_buffer {checks: [image_commands/over_buffers/image=2d/*]}
  CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: {note: No check makes an image over host memory that is aligned to no more than this.}
  CL_DEVICE_MAX_NUM_SUB_GROUPS: {note: 'The compiler chooses the size of sub-groups, so no portable program can ask for that many.'}
  CL_DEVICE_MAX_PIPE_ARGS: &pipes {note: 'No kernel of the suite uses a pipe, since image kernels do not.'}
  CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: *pipes
  CL_DEVICE_PIPE_MAX_PACKET_SIZE: *pipes
  CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: &device_queues {note: 'No kernel of the suite enqueues another, since image kernels do not.'}
  CL_DEVICE_MAX_ON_DEVICE_QUEUES: *device_queues
  CL_DEVICE_MAX_ON_DEVICE_EVENTS: *device_queues
  CL_DEVICE_PARTITION_MAX_SUB_DEVICES: {note: No check asks for the most sub-devices.}

  # Extensions
  cl_khr_3d_image_writes: &writes_3d {checks: [image_store/*/image=3d/*, limits/images/block=kernel_write/image=3d/*]}
  cl_khr_byte_addressable_store: {checks: [limits/launches/*, vector_reverse/*]}
  cl_khr_depth_images: {checks: [image_load/depth/*, image_store/depth/*]}
  cl_khr_fp16: {checks: [builtin/*/type=f16/*, image_load/halves/*, image_store/halves/*]}
  cl_khr_fp64: &doubles {checks: [builtin/*/type=f64/*]}
  cl_khr_global_int32_base_atomics: &global_atomics
    checks: [atomic_returns/old_names/*/space=global/*]
    note: The quick tier calls these functions by their newer names only.
  cl_khr_global_int32_extended_atomics: *global_atomics
  cl_khr_local_int32_base_atomics: &local_atomics
    checks: [atomic_returns/old_names/*/space=local/*]
    note: The quick tier calls these functions by their newer names only.
  cl_khr_local_int32_extended_atomics: *local_atomics
  cl_khr_int64_base_atomics: {checks: [atomic_returns/every_function/function=add/*/words=i64/*, atomics/wide_counters/function=add/*]}
  cl_khr_int64_extended_atomics: {checks: [atomic_returns/every_function/function=min/*/words=i64/*, atomics/wide_counters/function=min/*]}
  cl_khr_icd: {checks: [process/release_and_exit/*]}
  cl_khr_image2d_from_buffer: *over_a_buffer
  cl_khr_srgb_image_writes: {checks: [image_store/srgb/*]}
  cl_khr_subgroups: &sub_groups {checks: [sub_group/*]}
  cl_khr_subgroup_shuffle: {checks: [sub_group/*/function=shuffle/*, sub_group/*/function=shuffle_xor/*]}
  cl_khr_subgroup_shuffle_relative: {checks: [sub_group/*/function=shuffle_up/*, sub_group/*/function=shuffle_down/*]}
  cl_intel_subgroups: {checks: [sub_group/*/function=intel_*, sub_group_block/*/src.depth=u32/*]}
  cl_intel_subgroups_short: {checks: [sub_group_block/*/src.depth=u16/*]}
  cles_khr_int64: &longs {checks: [builtin/*/type=i64/*]}
  cles_khr_2d_image_array_writes: {checks: [image_store/*/image=2d_array/*]}

  # Features
  A linker: {checks: ['*/host.program=compile_and_link/*', build_commands/headers/block=embedded_headers/*]}
  Correctly rounded divide and sqrt: {checks: [float_math/*/function=divide/*/strict, float_math/*/function=sqrt/*/strict]}
  Denormals in f32: {checks: [float_math/denormals/*]}
  OpenCL C 1.0: {note: No option of the compiler asks for it.}
  OpenCL C 1.1: {checks: [build_commands/versions/block=opencl_c_1_1/*]}
  OpenCL C 1.2: {checks: [build_commands/versions/block=opencl_c_1_2/*]}
  OpenCL C 2.0: {checks: [build_commands/versions/block=opencl_c_2_0/*]}
  OpenCL C 3.0: {checks: [build_commands/versions/block=opencl_c_3_0/*]}
  OpenCL C 3.1: {checks: [build_commands/versions/block=opencl_c_3_1/*]}
  Out-of-order queues: {checks: [order_commands/*out_of_order/*, '*/host.queue=out_of_order/*']}
  __opencl_c_3d_image_writes: *writes_3d
  __opencl_c_device_enqueue: *device_queues
  __opencl_c_fp64: *doubles
  __opencl_c_images: {checks: [image_load/*, image_store/*]}
  __opencl_c_int64: *longs
  __opencl_c_pipes: *pipes
  __opencl_c_subgroups: *sub_groups
  Non-uniform work-groups: {checks: [linear_ids/non_uniform_groups/*, work_group/smaller_last_groups/*]}
  SPIR-V: &spirv {checks: [spirv_constants/*, '*_from_spirv/*']}
  cl_khr_il_program: *spirv
  cl_khr_extended_bit_ops: {checks: [bit_functions/extended/*]}
  cl_khr_integer_dot_product: {checks: [dot_products/*]}
  svm_coarse: {checks: [shared_memory/*/sharing=svm_coarse/*]}
  svm_fine: {checks: [shared_memory/*/sharing=svm_fine/*]}
  svm_atomics: {checks: [shared_memory/*/sharing=svm_atomics/*, shared_memory/atomics/*]}
  svm_system: {checks: [shared_memory/*/sharing=svm_system/*]}
  __opencl_c_atomic_order_acq_rel: {checks: [c11_*/form=acq_rel/*]}
  __opencl_c_atomic_order_seq_cst: {checks: [c11_*/form=seq_cst/*, c11_*/form=implicit/*]}
  __opencl_c_atomic_scope_all_devices: {checks: [c11_*/form=all_devices/*]}
  __opencl_c_atomic_scope_device: {checks: [c11_*/form=relaxed/*, c11_*/form=acq_rel/*, c11_*/form=seq_cst/*]}
  __opencl_c_generic_address_space: {checks: [generic_space/*, c11_atomics/generic/*]}
  __opencl_c_integer_dot_product_input_4x8bit: {checks: [dot_products/*/packed=false/*]}
  __opencl_c_integer_dot_product_input_4x8bit_packed: {checks: [dot_products/*/packed=true/*]}
  __opencl_c_program_scope_global_variables: {checks: [program_variables/*]}
  __opencl_c_read_write_images: {checks: [read_write_image/*, limits/image_arguments/block=read_write_images/*]}
  __opencl_c_work_group_collective_functions: {checks: [work_group/*]}
