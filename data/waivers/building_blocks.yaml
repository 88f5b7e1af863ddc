format: 1
about: Bugs of public drivers that the OpenCL specification confirms. docs/drivers.md has the evidence.
anchors:
  pocl_3: &pocl_3 {device: Portable Computing Language, driver_version: "3.1+debian"}
  pocl_5: &pocl_5 {device: Portable Computing Language, driver_version: "5.0+debian"}
  pocl_7: &pocl_7 {device: Portable Computing Language, driver_version: "7.1"}
  rusticl: &rusticl {device: rusticl, driver_version: "22.3.6"}
  oclgrind: &oclgrind {device: Oclgrind, driver_version: Oclgrind 21.10}
  wrong: &wrong {status: fail, kind: values}
waivers:
  - &integer_alpha
    <<: [*pocl_3, *wrong]
    id: image_read/missing_components_of_integers/*
    output_digest: 0e5dab8d134c9706
    reason: PoCL's read_imageui gives a CL_R image an alpha of 0, where OpenCL demands 1.
  - {<<: [*pocl_5, *integer_alpha]}
  - {<<: [*pocl_7, *integer_alpha]}

  - &border_alpha
    <<: [*pocl_3, *wrong]
    id: image_read/border_colour_without_alpha/*
    output_digest: f3c5576f911e38ef
    reason: PoCL gives the border of a CL_R image an alpha of 0, where OpenCL demands 1.
  - {<<: [*pocl_5, *border_alpha]}
  - {<<: [*pocl_7, *border_alpha]}

  - <<: *pocl_7
    id: custom/image_functions_in_opencl_c_1_2/*
    status: error
    phase: build
    message: "*does not build*"
    reason: PoCL 7.1 declares no image functions under -cl-std=CL1.2.

  - <<: [*rusticl, *wrong]
    id: long_loop/past_65535_iterations/*
    output_digest: [6b53b4fbe11f63e8, b341ea74ec52ef74]
    reason: rusticl on llvmpipe ends loops after 65,535 iterations in all.

  - <<: *rusticl
    id: event_times/in_order/*
    status: fail
    kind: event_times
    output_digest: 94a4b556dcd85f54
    reason: rusticl reports the same constant profiling times for every command.

  - &nan
    <<: [*rusticl, *wrong]
    id: convert/nan_saturates_to_zero/to=i32/*
    output_digest: 038b706e3bd05aba
    reason: convert_int_sat(NAN) gives INT_MIN, where OpenCL says that NaN should become 0.
  - {<<: [*oclgrind, *nan]}

  - <<: [*oclgrind, *wrong]
    id: convert/floats_to_integers/form=i*/rounding=rtp/saturate=false/*
    output_digest: [5be374150c0740d6, d6376e5ce6b53562]
    reason: &rounding Without _sat, Oclgrind ignores _rtp and _rtn in conversions to signed integers.
  - <<: [*oclgrind, *wrong]
    id: convert/floats_to_integers/form=i*/rounding=rtn/saturate=false/*
    output_digest: [e3692ef6f396603c, 7bd2d7c144e39c99]
    reason: *rounding

  - <<: *rusticl
    id: custom/select_after_saturating_to_char/*
    status: crash
    phase: run
    message: "*SIGSEGV*"
    reason: rusticl crashes on a conditional whose value is a saturating conversion to char.

  - device: Intel(R) OpenCL
    driver_version: 2026.22.10.0.01_160000
    id: custom/index_multiplied_and_divided/*
    status: fail
    kind: values
    output_digest: "825cabf05f2377d9"
    reason: Intel's CPU runtime writes the wrong elements for an index that is multiplied and then divided.
  - device: rusticl
    driver_version: 22.3.6
    id: custom/switch_with_a_hundred_cases/*
    status: fail
    kind: values
    output_digest: "dff9708bd862e6a8"
    reason: rusticl loses the last cases of a long switch.

  - &intel_sub_groups
    device: Portable Computing Language
    driver_version: 5.0+debian
    id: sub_group_block/*
    status: error
    phase: build
    message: "*does not build*"
    reason: PoCL 5.0 lists cl_intel_subgroups, but lacks its block reads and writes and two of its shuffles.
  - {<<: *intel_sub_groups, id: sub_group/*function=intel_shuffle_up/*}
  - {<<: *intel_sub_groups, id: sub_group/*function=intel_shuffle_down/*}
