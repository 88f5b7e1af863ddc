format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: rusticl, driver_version: "22.3.6"}
  pi_zero: &pi_zero
    status: fail
    kind: values
    reason: Zeros from the pi functions have another sign than OpenCL prescribes.
  fract_zero: &fract_zero
    status: fail
    kind: values
    reason: Zeros from fract have another sign than OpenCL prescribes.
  gamma_sign: &gamma_sign
    status: fail
    kind: values
    reason: lgamma_r stores another sign than 0 for zero and negative integers.
  normalize: &normalize
    status: fail
    kind: values
    reason: normalize does not give the prescribed results for zeros, Inf, NaN or the largest values.
  nan_to_integer: &nan_to_integer
    status: fail
    kind: values
    reason: Some saturating conversions of NaN do not give 0, as OpenCL says they should.
  mad_sat: &mad_sat
    status: fail
    kind: values
    reason: mad_sat wraps or saturates wrongly for some arguments.
  sign: &sign
    status: fail
    kind: values
    reason: sign of a zero is the other zero.
  constant_zero: &constant_zero
    status: fail
    kind: values
    reason: rusticl folds x + 0, x * 0 and x / 0 as if there were no Inf, NaN or -0.
  folded_add_sat: &folded_add_sat
    status: fail
    kind: values
    reason: rusticl's add_sat of negative constants wraps.
  erfc: &erfc
    status: fail
    kind: values
    reason: rusticl's erfc is beyond its 16 ulp near 8.
  zero_sign: &zero_sign
    status: fail
    kind: values
    reason: Zeros from rusticl's fma, nextafter, remainder and remquo have the wrong sign.
  gamma: &gamma
    status: fail
    kind: values
    reason: rusticl's tgamma and lgamma are wrong for -0, -Inf and other negative arguments.
  rootn: &rootn
    status: fail
    kind: values
    reason: rusticl's rootn gives 0 for a result just above the denormals.
waivers:
  - {<<: [*driver, *pi_zero], id: "builtin/cospi/*", output_digest: ["1d25a574fcfd20ae", "6899bcee8a31ee8e", "92359566454f52d8", "c8445f4f83fdcee8", "e8fb79bf0c0b9a8f", "edeedb70fefd0b18"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-folded/*", output_digest: ["7c7ea1a595069d97"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi/*", output_digest: ["167cf87ba5a5e431", "24b183c74502d59d", "35c12a557b0e2fbe", "90e6524abbf19943", "ebd326f954fa618c", "ef654276457cd480"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi_of_one/*", output_digest: ["19ae83ef72cd1fbc"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded/*", output_digest: ["bc577f5c7204c646"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi/*", output_digest: ["0a05579261475982", "45f69fa0b3ce882b", "a21825dbb67fbf7d", "d18e4aa881708012", "d99ecc47541262fe", "fadd90808b122dda"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "fb4adede16441e6f"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract_of_minus_zero/*", output_digest: ["4e157574d892017b"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/gamma_sign_of_zero/*", output_digest: ["4c29293f48dd7205"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["94c164eccb8c2d75"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["166e68ce5a65fbc8", "17358eebb0775f3a", "c2c8934421cdd275", "c7363874a58be1c7", "dff385e373cb3433", "e1cb747a2f02014d"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["85e48826570cf09a", "b2c6f7de003f09dc"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["92f5c7ea9d38d265", "f514fa85bef4bf59"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded/*", output_digest: ["d8dd0deffaa1d99e"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["02bf3ba668209a67", "08bae7ef26255e8b", "62bc6d79195f6297", "9979b3b02360172c"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize_of_nan/*", output_digest: ["8fe2db4c5e1a6d77"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat/*", output_digest: ["6d9815863dd903dc", "d856d01e7672b6e7"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rte/*", output_digest: ["8c391c92f47ab8bb", "afcf45ccc1119c01"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtn/*", output_digest: ["443551c4b2f350c4", "66e2894c0495bdf9"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtp/*", output_digest: ["77b8ed7fe67d907f", "afe15e3006068dda"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtz/*", output_digest: ["199379bbaae78a4d", "afdda0cc3e9b420c"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat/*", output_digest: ["aaedd24f3331a452", "f10dd8e23aff837b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rte/*", output_digest: ["87dddf2e2fd936d7", "e8454ac0826ef8bd"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtn/*", output_digest: ["72b4450e0f7a7753", "9106ddd4d4c5b411"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtp/*", output_digest: ["3944ca5a5cd75f46", "610d97d2f24314b3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtz/*", output_digest: ["45c009571a4e6ccc", "fdee66b4aa557cd3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat/*", output_digest: ["1c0ba1a91ff3195a", "24706cfb0302ed89"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rte/*", output_digest: ["39fca27448e151b0", "56dcdc385078a916"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtn/*", output_digest: ["c261a53a897a57c1", "cdc1d00882b2d3e8"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtp/*", output_digest: ["22ed8c3479310dc0", "7856376203641c59"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz/*", output_digest: ["edc4675309f1a9c4", "f0692f2c105d5a0a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat/*", output_digest: ["8d520a3d1965f2b3", "a21071d699c4454a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rte/*", output_digest: ["3185a48675c7f150", "e1a9a05ecc1a2f6d"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtn/*", output_digest: ["a16e24daddbf4627", "e7f8caa4208fce38"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtp/*", output_digest: ["01a09c9372173599", "32a99b907748bd2e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtz/*", output_digest: ["a3dcc2e95591b6a0", "cb4e9c6eb695fe13"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_int/*", output_digest: ["9a35500bbd0d1cb4"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_long/*", output_digest: ["91762ab6e4c006d3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_uint/*", output_digest: ["96abda256f6c1404"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat/*", output_digest: ["23594a07389e4d67", "8fa9770412493699"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat_of_longs/*", output_digest: ["ec43d9f968838875"]}
  - {<<: [*driver, *sign], id: "builtin/sign/*", output_digest: ["1ce9e3644309720c", "35c3a0a5312b672a", "36fe8ca16f66dc9b", "bc094767f05c381c", "cb9ac2ac4e61782d", "fc64cc78bf25caef"]}
  - {<<: [*driver, *sign], id: "builtin/sign_of_minus_zero/*", output_digest: ["1cc5e4ff1fc08696"]}
  - {<<: [*driver, *constant_zero], id: "builtin/add-last-known/*", output_digest: ["4514088ca7a745c3"]}
  - {<<: [*driver, *constant_zero], id: "builtin/adding_a_constant_zero/*", output_digest: ["408241f8970826a4"]}
  - {<<: [*driver, *constant_zero], id: "builtin/divide-last-known/*", output_digest: ["538d4d8ba069f708"]}
  - {<<: [*driver, *constant_zero], id: "builtin/half_divide-last-known/*", output_digest: ["6dc19dda944b6c15"]}
  - {<<: [*driver, *constant_zero], id: "builtin/multiply-last-known/*", output_digest: ["3b396f6ee7508a8d"]}
  - {<<: [*driver, *folded_add_sat], id: "builtin/add_sat-folded/*", output_digest: ["d847f39c9e771301"]}
  - {<<: [*driver, *folded_add_sat], id: "builtin/add_sat_of_constants/*", output_digest: ["a0c4d2d8f6da6b0a"]}
  - {<<: [*driver, *erfc], id: "builtin/erfc/*", output_digest: ["02e8163660814660", "03f54dd8455120c2", "8a1117061d1a6585"]}
  - {<<: [*driver, *erfc], id: "builtin/erfc_near_eight/*", output_digest: ["e66ea8a2f7a83029"]}
  - {<<: [*driver, *zero_sign], id: "builtin/fma/*", output_digest: ["28f2e9e385099bcf", "4e176d8aa9df85f4", "9d723dfde0b9976a", "aa694318399c6c50", "b2d547428c87f620", "d2bffc55f91006d2"]}
  - {<<: [*driver, *zero_sign], id: "builtin/fma_of_zeros/*", output_digest: ["c4710c07b6ec9cd9"]}
  - {<<: [*driver, *zero_sign], id: "builtin/nextafter-last-known/*", output_digest: ["12f44c41f2403bb3"]}
  - {<<: [*driver, *zero_sign], id: "builtin/nextafter/*", output_digest: ["06b41fcbba4339c6", "6e97638923caf2c8", "9c872ea41946ed1e", "9d7f5b7b583d66bc", "d07c16561af8da13", "de49b69120b64f3f"]}
  - {<<: [*driver, *zero_sign], id: "builtin/remainder-folded/*", output_digest: ["6cca9335a4c6665d"]}
  - {<<: [*driver, *zero_sign], id: "builtin/remainder/*", output_digest: ["5fc391dfaf29ac88", "664ed0da4081e42a", "d0646d67b0127b8a", "d4b33d223899c7b5", "e47050190a67235d", "fb3b8402409d51c4"]}
  - {<<: [*driver, *zero_sign], id: "builtin/remquo-folded/*", output_digest: ["e051c52b93d1c520"]}
  - {<<: [*driver, *gamma], id: "builtin/lgamma-folded/*", output_digest: ["c6c7257f248d6c00"]}
  - {<<: [*driver, *gamma], id: "builtin/lgamma/*", output_digest: ["33853ee7f208281a", "660b6ddd3b788751", "a6ea259d531f6d85", "e9d0822dac4d6ca6", "f9b385b9afe14ee9", "fcf680550e8b2d72"]}
  - {<<: [*driver, *gamma], id: "builtin/lgamma_r-folded/*", output_digest: ["e855388933ed68a9"]}
  - {<<: [*driver, *gamma], id: "builtin/lgamma_r/*", output_digest: ["2a60ce10d3b8a39b", "4d80d6bcdb2c7ca1", "6120e02f68dc719d", "947c8d0795a27234", "db5f4c4adea2bc3f", "edd9e59112fab033"]}
  - {<<: [*driver, *gamma], id: "builtin/tgamma-folded/*", output_digest: ["3f77b69725985a0d"]}
  - {<<: [*driver, *gamma], id: "builtin/tgamma/*", output_digest: ["1007bb238d178c31", "197f656170ac5540", "1aad588a5759f9fb", "5316d0c95a35162c", "90d20feb8fd56897", "fdcab78598ee3cfe"]}
  - {<<: [*driver, *gamma], id: "builtin/tgamma_of_minus_zero/*", output_digest: ["a42704879c3a44ba"]}
  - {<<: [*driver, *rootn], id: "builtin/rootn/*", output_digest: ["2284e5333946f20c"]}
  - {<<: [*driver, *rootn], id: "builtin/rootn_near_the_denormals/*", output_digest: ["e7c2324553f5dae2"]}
