format: 1
about: >-
  Constructs that public drivers get wrong; docs/drivers.md has the evidence. When a user's kernel fails on such a
  driver and has the construct, the failure says so. It stays a failure. Every condition of an entry must hold:
  `source` and `options` are regular expressions, and so is `image`, for the format of any image object.
  `clamps` asks for a sampler with CLK_ADDRESS_CLAMP.
bugs:
  - platform: &pocl Portable Computing Language
    versions: ["3.1*"]
    image: ^CL_R/CL_HALF_FLOAT$
    says: writes to a CL_R image of CL_HALF_FLOAT do nothing, and reads give garbage

  - platform: *pocl
    versions: ["3.1*"]
    options: -I ?"
    says: a quoted folder after -I is not understood

  - platform: *pocl
    versions: ["3.1*", "5.0*", "7.1*"]
    image: ^CL_R/CL_(UN)?SIGNED_INT
    source: \bread_imageu?i\b
    says: read_imageui gives a CL_R image an alpha of 0, where OpenCL demands 1

  - platform: *pocl
    versions: ["3.1*", "5.0*", "7.1*"]
    image: ^CL_R/
    clamps: true
    says: with CLK_ADDRESS_CLAMP the border of a CL_R image has an alpha of 0, where OpenCL demands 1

  - platform: *pocl
    versions: ["7.1*"]
    options: -cl-std=CL1\.2
    source: \b(read|write)_image
    says: no image function is declared under -cl-std=CL1.2

  - platform: rusticl
    versions: ["22.3*"]
    source: \b(for|while)\s*\(
    says: a work item's loops end silently after 65,535 iterations in all, which matters only if it makes that many

  - platform: rusticl
    versions: ["22.3*"]
    source: \?[^;]*\bconvert_char[0-9]*_sat
    says: a conditional whose value is a saturating conversion to char crashes the compiler

  - platform: rusticl
    versions: ["22.3*"]
    source: &to_int \bconvert_int[0-9]*_sat
    says: &nan convert_int_sat gives INT_MIN for NaN, where OpenCL says that it should give 0

  - {platform: Oclgrind, versions: ["*21.10*"], source: *to_int, says: *nan}

  - platform: Oclgrind
    versions: ["*21.10*"]
    source: \bconvert_(char|short|int|long)[0-9]*_rt[pn]\b
    says: without _sat, conversions to signed integers ignore _rtp and _rtn
