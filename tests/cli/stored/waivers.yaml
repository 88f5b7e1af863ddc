format: 1
about: Bugs of public drivers that the OpenCL specification confirms. docs/drivers.md has the evidence.
waivers:
  - device: Portable Computing Language
    driver_version: "3.1*"
    id: &integer_alpha image_read/missing_components_of_integers/*
    status: fail
    reason: &integer_alpha_reason PoCL's read_imageui gives a CL_R image an alpha of 0, where OpenCL demands 1.
  - {device: Portable Computing Language, driver_version: "5.0*", id: *integer_alpha, status: fail, reason: *integer_alpha_reason}
  - {device: Portable Computing Language, driver_version: "7.1*", id: *integer_alpha, status: fail, reason: *integer_alpha_reason}

  - device: Portable Computing Language
    driver_version: "3.1*"
    id: &border_alpha image_read/border_colour_without_alpha/*
    status: fail
    reason: &border_alpha_reason PoCL gives the border of a CL_R image an alpha of 0, where OpenCL demands 1.
  - {device: Portable Computing Language, driver_version: "5.0*", id: *border_alpha, status: fail, reason: *border_alpha_reason}
  - {device: Portable Computing Language, driver_version: "7.1*", id: *border_alpha, status: fail, reason: *border_alpha_reason}

  - device: Portable Computing Language
    driver_version: "7.1*"
    id: custom/image_functions_in_opencl_c_1_2/*
    status: error
    reason: PoCL 7.1 declares no image functions under -cl-std=CL1.2.

  - device: rusticl
    driver_version: "22.3*"
    id: long_loop/past_65535_iterations/*
    status: fail
    reason: rusticl on llvmpipe ends loops after 65,535 iterations in all.

  - device: rusticl
    driver_version: "22.3*"
    id: event_times/in_order/*
    status: fail
    reason: rusticl reports the same constant profiling times for every command.

  - device: rusticl
    driver_version: "22.3*"
    id: &nan convert/nan_saturates_to_zero/to=i32/*
    status: fail
    reason: &nan_reason convert_int_sat(NAN) gives INT_MIN, where OpenCL says that NaN should become 0.
  - {device: Oclgrind, driver_version: "*21.10*", id: *nan, status: fail, reason: *nan_reason}

  - device: Oclgrind
    driver_version: "*21.10*"
    id: convert/floats_to_integers/form=i*/rounding=rtp/saturate=false/*
    status: fail
    reason: &rounding_reason Without _sat, Oclgrind ignores _rtp and _rtn in conversions to signed integers.
  - {device: Oclgrind, driver_version: "*21.10*", id: convert/floats_to_integers/form=i*/rounding=rtn/saturate=false/*, status: fail, reason: *rounding_reason}

  - device: rusticl
    driver_version: "22.3*"
    id: custom/select_after_saturating_to_char/*
    status: crash
    reason: rusticl crashes on a conditional whose value is a saturating conversion to char.
