format: 1
about: Bugs of public drivers in images, work-item functions and compilers. docs/drivers.md has the evidence.
anchors:
  pocl_3: &pocl_3 {device: Portable Computing Language, driver_version: "3.1+debian"}
  pocl_5: &pocl_5 {device: Portable Computing Language, driver_version: "5.0+debian"}
  pocl_7: &pocl_7 {device: Portable Computing Language, driver_version: "7.1"}
  rusticl: &rusticl {device: rusticl, driver_version: "22.3.6"}
  oclgrind: &oclgrind {device: Oclgrind, driver_version: Oclgrind 21.10}
  wrong: &wrong {status: fail, kind: values}
  crash: &crash {status: crash, message: "*SIGSEGV*"}
waivers:
  # What a read gives is garbage, so those waivers count the values: one for each texel.
  - <<: [*pocl_3, *wrong]
    id: image_load/float_formats*/order=r/type=half/*
    most_differing: 432
    reason: &half PoCL lists CL_R and CL_A with CL_HALF_FLOAT, but writes nothing to them and reads garbage.
  - {<<: [*pocl_3, *wrong], id: image_load/float_formats*/order=a/type=half/*, most_differing: 432, reason: *half}
  - {<<: [*pocl_3, *wrong], id: image_store/float_formats*/order=r/values=half/*, output_digest: 0ab034d94602a8d1, reason: *half}
  - {<<: [*pocl_3, *wrong], id: image_store/float_formats*/order=a/values=half/*, output_digest: 0ab034d94602a8d1, reason: *half}
  - {<<: [*pocl_3, *wrong], id: custom/write_to_one_channel_of_halves/*, message: "*; 4 values were left unwritten*", reason: *half}

  - <<: [*pocl_3, *wrong]
    id: image_load/missing_components_of_integers/order=r/*
    output_digest: [15ee65d770964237, fb1267d6d9a75557]
    reason: &alpha PoCL's read_imagei and read_imageui give CL_R and CL_RG images an alpha of 0, where OpenCL demands 1.
  - <<: [*pocl_7, *wrong]
    id: image_load/missing_components_of_integers/order=r*
    output_digest: [15ee65d770964237, fb1267d6d9a75557, 8b0f905c776a098b, b8090e47748f30d6]
    reason: *alpha

  - <<: [*pocl_3, *wrong]
    id: image_sample/normalized_layers/*
    output_digest: [a9633d8c06716ee0, b163a1e0840380d7, d4fe85aaec21704a, 44efb5756e81191a]
    reason: &layer With normalised coordinates PoCL 3.1 reads the wrong layer of an array.
  - <<: [*pocl_3, *wrong]
    id: image_sample/normalized_layers_of_floats/filter=nearest/*
    output_digest: [35c6149670d0ce2c, 46ed6c2e2ef0c292, f3660bd879d90e14, caf2517e8c7e697b,
                    f9fa2214551106ac, e114891ea4c6847b, ce37d93b63898079, 693404c0ab1b7a8e]
    reason: *layer
  # The filter's last bits depend on the processor.
  - {<<: [*pocl_3, *wrong], id: image_sample/normalized_layers_of_floats/filter=linear/*, most_differing: 564, reason: *layer}

  - <<: [*pocl_3, *wrong]
    id: work_items/unused_dimension/dimension=3/*
    output_digest: b276ea3b333a25a5
    reason: &size get_global_size, get_local_size and get_num_groups give 0 for dimension 3, where OpenCL demands 1.
  - {<<: [*oclgrind, *wrong], id: work_items/unused_dimension/dimension=3/*, output_digest: b276ea3b333a25a5, reason: *size}
  - {<<: [*pocl_3, *wrong], id: custom/size_of_the_fourth_dimension/*, output_digest: acc0915327df93ae, reason: *size}
  - {<<: [*oclgrind, *wrong], id: custom/size_of_the_fourth_dimension/*, output_digest: acc0915327df93ae, reason: *size}

  - <<: [*pocl_3, *wrong]
    id: code_shape/*/shape=struct_argument/*
    output_digest: [482f2b6d3f74acfa, e95028b92bf1cf79]
    reason: &shared With PoCL the items of a group share one copy of a struct argument, and see each other's changes.
  - {<<: [*pocl_3, *wrong], id: custom/changed_struct_argument/*, output_digest: 6311ac1ab903c314, reason: *shared}
  # Its results on PoCL 7.1 follow the order in which items run, which may depend on the processor.
  - {<<: [*pocl_7, *wrong], id: code_shape/straight/shape=struct_argument/*, most_differing: 384, reason: *shared}
  - {<<: [*pocl_7, *wrong], id: custom/changed_struct_argument/*, most_differing: 3, reason: *shared}

  - <<: *pocl_7
    id: sub_group_block/copies/*/memory=image/*
    status: error
    phase: build
    message: "*does not build*"
    reason: PoCL 7.1 lists cl_intel_subgroups, but lacks its block reads and writes of images.

  # The wrong values change from run to run.
  - <<: [*rusticl, *wrong]
    id: code_shape/loops/*/shape=structs/*
    most_differing: 384
    reason: &by_value With rusticl a function that changes a struct passed by value changes its caller's struct.
  - {<<: [*rusticl, *wrong], id: custom/struct_passed_by_value/*, output_digest: a7fe0019ab6ca7d6, reason: *by_value}

  - <<: [*rusticl, *crash]
    id: code_shape/straight/shape=struct_argument/*
    phase: run
    reason: &changed rusticl crashes on a kernel that changes a struct argument at an index known only at run time.
  - {<<: [*rusticl, *crash], id: custom/changed_struct_argument/*, phase: run, reason: *changed}

  - <<: [*rusticl, *crash]
    id: custom/private_table/*
    phase: build
    reason: rusticl crashes on a private const array of bytes that is indexed at run time.

  - <<: [*oclgrind, *crash]
    id: custom/vector_of_two_vectors/*
    phase: run
    reason: Oclgrind crashes on a uchar8 made of two uchar4.

  - {<<: [*pocl_5, *wrong], id: image_load/float_formats*/order=r/type=half/*, most_differing: 432, reason: *half}
  - {<<: [*pocl_5, *wrong], id: image_load/float_formats*/order=a/type=half/*, most_differing: 432, reason: *half}
  - {<<: [*pocl_5, *wrong], id: image_store/float_formats*/values=half/*, output_digest: 0ab034d94602a8d1, reason: *half}
  - {<<: [*pocl_5, *wrong], id: custom/write_to_one_channel_of_halves/*, output_digest: 06be8e636f032db7, reason: *half}
  - <<: [*pocl_5, *wrong]
    id: image_load/missing_components_of_integers/order=r*
    output_digest: [15ee65d770964237, fb1267d6d9a75557, 8b0f905c776a098b, b8090e47748f30d6]
    reason: *alpha
  - {<<: [*pocl_5, *wrong], id: work_items/unused_dimension/dimension=3/*, output_digest: b276ea3b333a25a5, reason: *size}
  - {<<: [*pocl_5, *wrong], id: custom/size_of_the_fourth_dimension/*, output_digest: acc0915327df93ae, reason: *size}
  - {<<: [*pocl_5, *wrong], id: code_shape/straight/shape=struct_argument/*, output_digest: 482f2b6d3f74acfa, reason: *shared}
  - {<<: [*pocl_5, *wrong], id: custom/changed_struct_argument/*, output_digest: 6311ac1ab903c314, reason: *shared}
  - <<: *pocl_5
    id: code_shape/loops/*/shape=conditional_barriers/*
    status: crash
    phase: run
    message: "*SIGABRT*"
    reason: PoCL 5.0's compiler fails an assertion on barriers under a condition in a loop.
  - <<: *pocl_5
    id: async_copy/rows/*
    status: crash
    phase: run
    message: "*SIGABRT*"
    reason: PoCL 5.0's kernel library lacks wait_group_events, and aborts on a kernel that calls it.
