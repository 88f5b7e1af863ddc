format: 1
about: Bugs in commands and builds that the OpenCL specification confirms. docs/drivers.md has the evidence.
waivers:
  - &quoted_include
    device: Portable Computing Language
    driver_version: 3.1+debian
    id: build_commands/quoted_include_path/*
    status: error
    phase: build
    message: "*.h' file not found"
    reason: PoCL 3.1 does not understand a quoted -I, so darktable builds no kernel on it.
  - {<<: *quoted_include, id: "lut/host_p*/host.program=quoted_include_path/*"}
  - {<<: *quoted_include, id: "clahe/host_p*/host.program=quoted_include_path/*"}
  - {<<: *quoted_include, id: "pyramid_blend/host_p*/host.program=quoted_include_path/*"}

  - &sub_buffer_crash
    device: Portable Computing Language
    driver_version: 3.1+debian
    id: image_commands/sub_buffer_copies/*
    status: crash
    phase: run
    message: "*SIGSEGV*"
    reason: PoCL crashes in a copy between an image and a sub-buffer.
  - {<<: *sub_buffer_crash, driver_version: 5.0+debian}
  - &rect_crash
    <<: *sub_buffer_crash
    id: buffer_commands/sub_buffers/block=sub_buffer_rect_copy/*
    reason: PoCL crashes in clEnqueueCopyBufferRect between sub-buffers.
  - {<<: *rect_crash, driver_version: 5.0+debian}

  - &default_version
    device: Portable Computing Language
    driver_version: 3.1+debian
    id: build_commands/default_version/*
    status: error
    phase: build
    message: "*this is not compiled as OpenCL C 1.2*"
    reason: With no -cl-std, the driver compiles as OpenCL C 3.0, where OpenCL demands the highest 1.x.
  - {<<: *default_version, driver_version: 5.0+debian}
  - {<<: *default_version, driver_version: "7.1"}
  - {<<: *default_version, device: NVIDIA CUDA, driver_version: 580.178.04}

  - device: NVIDIA CUDA
    driver_version: 580.178.04
    id: image_commands/kinds/block=*_buffer/image=1d_array/*
    status: error
    phase: run
    message: "clEnqueueCopy*: CL_INVALID_VALUE"
    reason: NVIDIA refuses a copy between a buffer and any image of a 1D array but the first.
  - device: NVIDIA CUDA
    driver_version: 580.178.04
    id: image_commands/pitched_host_pointers/block=use_host_pointer/*
    status: fail
    kind: values
    output_digest: 6469cab1059c39ce
    reason: NVIDIA ignores the slice pitch of an image that uses a host pointer.
  - device: NVIDIA CUDA
    driver_version: 580.178.04
    id: size_commands/global_ids/*
    status: fail
    kind: values
    output_digest: 251062f4f6dd51f0
    reason: NVIDIA cuts a global offset to a signed 32 bits.

  - device: Portable Computing Language
    driver_version: "7.1"
    id: launch_commands/work_items/block=variable_dimension/*
    status: error
    phase: run
    message: "`work_items_in_a_loop` ended with status -1 *"
    reason: PoCL 7.1 cannot run a kernel that calls the work-item functions in loops over the dimensions.

  - device: Intel(R) OpenCL
    driver_version: 2026.22.10.0.01_160000
    id: buffer_commands/host_access/block=host_access_refusals/*
    status: fail
    kind: api_rule
    message: clEnqueueMapBuffer gave CL_INVALID_VALUE; the object's host-access flag demands CL_INVALID_OPERATION
    reason: Intel's CPU runtime refuses a map that a host-access flag forbids with the wrong error code.

  - device: rusticl
    driver_version: 22.3.6
    id: launch_commands/arguments/block=struct_arguments/*
    status: crash
    phase: run
    message: "*SIGSEGV*"
    reason: rusticl crashes when a loop reads an array in a struct that was passed by value.
  - device: rusticl
    driver_version: 22.3.6
    id: launch_commands/arguments/block=padded_struct/*
    status: error
    phase: run
    message: "setting argument 2 of `padded_struct`: clSetKernelArg: CL_INVALID_ARG_SIZE"
    reason: rusticl refuses a struct argument whose size includes padding at its end.
  - device: rusticl
    driver_version: 22.3.6
    id: image_commands/kinds/block=map/image=1d_array/*
    status: fail
    kind: values
    output_digest: 2d57a03cb954a4b6
    reason: rusticl maps the wrong texels of a 1D image array.
  - device: rusticl
    driver_version: 22.3.6
    id: image_commands/pitched_host_pointers/block=use_host_pointer/image=1d/*
    status: fail
    kind: api_rule
    output_digest: d10507e4d78fd6d4
    reason: rusticl's map of a 1D image over a host pointer gives other memory.
  - device: rusticl
    driver_version: 22.3.6
    id: image_commands/sub_buffer_copies/block=from_sub_buffer/*
    status: fail
    kind: values
    most_differing: 144
    reason: rusticl copies the wrong bytes from a sub-buffer into an image.
  - device: rusticl
    driver_version: 22.3.6
    id: image_commands/over_buffers/image=1d/*
    status: fail
    kind: values
    output_digest: 675f7c3df958a4cb
    reason: rusticl counts the origin of a write to a 1D image over a buffer in bytes, not in texels.
  # It is a race, so the check passes in most runs.
  - device: rusticl
    driver_version: 22.3.6
    id: order_commands/waiting/block=blocking_calls/*
    status: fail
    kind: api_rule
    message: "a call that must wait for clEnqueueCopyBuffer returned before it had completed*"
    reason: rusticl's blocking map can return before the earlier commands of its in-order queue have completed.

  - &host_pitches
    device: Oclgrind
    driver_version: Oclgrind 21.10
    id: image_commands/pitched_host_pointers/block=copy_host_pointer/*
    status: fail
    kind: values
    output_digest: [90c75db7fe5b9f39, f322661502e83015, 2208e1690d065d1f]
    reason: Oclgrind ignores the pitches of the host memory that an image is made from.
  - {<<: *host_pitches, id: image_commands/create_image_2d/*, output_digest: 90c75db7fe5b9f39}
  - <<: *host_pitches
    id: image_commands/pitched_host_pointers/block=use_host_pointer/*
    kind: api_rule
    output_digest: [f40e475a84057963, e839fadbd86879df, c1fe942d29998402]
  - device: Oclgrind
    driver_version: Oclgrind 21.10
    id: build_commands/versions/block=opencl_c_3_0/*
    status: error
    phase: build
    message: "*are set to different values"
    reason: Oclgrind lists OpenCL C 3.0, and builds nothing with -cl-std=CL3.0.
