format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: Intel(R) OpenCL, driver_version: "2026.22.10.0.01_160000"}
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
  missing: &missing
    status: error
    phase: build
    message: "*Symbols not found: [ *Dh*"
    reason: Intel's CPU runtime lacks dot, shuffle, shuffle2 and one form of ldexp for halves.
  half_length: &half_length
    status: fail
    kind: values
    reason: Intel's length and distance of halves are infinite for some small values, and negative for -Inf.
  wide_shuffle: &wide_shuffle
    status: fail
    kind: values
    reason: Intel's shuffle of 64-bit lanes mixes the halves of two lanes.
  step: &step
    status: fail
    kind: values
    reason: Intel's step gives 0 where an argument is NaN, though x < edge does not hold.
waivers:
  - {<<: [*driver, *fract_zero], id: "builtin/fract-full/*", output_digest: ["04625d289acb1894", "67013c803b233702", "6d840252a866edcc", "851a3761ddbddd16"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["91321c872fbc1b44", "f8c4bafec904de78"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/gamma_sign_of_zero/*", output_digest: ["4c29293f48dd7205"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-dense/*", output_digest: ["b33af895ed996100", "c373c6f0a6176f78"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded-full/*", output_digest: ["419758c2e3a2fca1", "94c164eccb8c2d75"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["94c164eccb8c2d75"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-full/*", output_digest: ["0a4f0e220aa21d60", "0a67c234da577fd2", "2aebf700cc56f9ec", "52d61c36e3f5ed8f", "5e23e3433e0442d6", "8ba86282377a1446", "f5998aec3c152f96", "ffafac11313fe38d"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-relaxed-full/*", output_digest: ["13b71cedf5c03413", "da45a0a49f294ac9"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["166e68ce5a65fbc8", "17358eebb0775f3a", "86a8fa0c03395dc5", "c2c8934421cdd275", "c7363874a58be1c7", "cc6c11208e655793", "dff385e373cb3433", "e1cb747a2f02014d", "e5aa0cf6ec83f51f", "f9663bd0ee93faa2"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global-full/*", output_digest: ["1244945a911306f9", "164cc5c7822dd10d", "2a5af1dfc6c82515", "4ba97528d1630273", "695c5255e3923db4", "6d67e49828b136ea", "6f97f65216cc67e0", "78a79a6f8a54e077", "95510d66e2024974", "b47d2cf69701aa28", "c25f8a3782cf2e1f", "cdca1b917cbf1780", "d7f53860f28e2e0c", "df3acb4718bd9b1f", "e312169c0d90d117", "fa8d7df786c2eef4"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["85e48826570cf09a", "b2c6f7de003f09dc"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local-full/*", output_digest: ["07a2e67cfaebee29", "107f76983cef087d", "170b89a0402f7fc1", "1b341dd837d6ed73", "1d724a088b78c4fb", "1f3e5cb91f88f62a", "1ff223f2e5ac46d1", "3fd87b0f22480d75", "40333d0e49ced36b", "4629f43f31e49b79", "56a86ba37975fcdc", "5cf4b5306e021a0b", "d7708f2aec037a73", "e19d19f63fbea914", "f25505b977952bc2", "f37712e9edbf66f6"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["92f5c7ea9d38d265", "f514fa85bef4bf59"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded-full/*", output_digest: ["5f6064a0c30a26dc"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-full/*", output_digest: ["0b02a535e5b754e3", "432e2c952b66920b", "5b69cb5c2e3b6f81", "5eb5887c44c70f0d"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["6305ce50053ca287", "8d019fdebc6c8b8f", "9d5f8fd8478437ee", "aeee3fec436ac26d", "ce2cbb7aa88941bf", "ebb848522ffc1117"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize_of_zeros/*", output_digest: ["c76e5ea3ae8ef2cb"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat-folded-full/*", output_digest: ["e1db9f4961ad6972"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat-full/*", output_digest: ["0af643a6403b31f1", "0b9693644219cb05", "13217fdfcecf34df", "4cbcd0085718476d", "c774d8b8d56366db", "d4343d05a284b5a2", "d6bbb119b6c0eb30", "e3db6ff82390ea26", "f87469fd7e9fe532"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat/*", output_digest: ["1c0ba1a91ff3195a", "24706cfb0302ed89", "a6304b268364df39"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz-folded-full/*", output_digest: ["cd11ccb6ddfac8b6"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz-full/*", output_digest: ["058515eedb20faf0", "1e290944230110aa", "530bffd49e8ad515", "74f6a95b024f7586", "be25f7703cb58b63", "bf27dec764fc6622", "d61f5f5ae5d52d53", "d6e2ad7e3b47aeee", "e07a6680e9830c92"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz/*", output_digest: ["bc7d72bc17112f7a", "edc4675309f1a9c4", "f0692f2c105d5a0a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_uint/*", output_digest: ["96abda256f6c1404"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat-full/*", output_digest: ["04e51341a9ab0902", "08f6ab83d649b813", "28c5ceccc6fc9160", "4a65c7e4ec2bbd82", "55456cbca0f8c385", "5d48578fe0ac2fd5", "6762a2dff17a0d7f", "7d156a7d0cf99386", "be4945b29ea60d49", "dd9c26999057cd86"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat/*", output_digest: ["0ef4ba6bfc04bbd9", "201d7ac2ae9b6071", "5e4fe5656fc5ed34", "8bc2ff211b0f0227", "be0976050ed10501", "c0b042bb5d89f6cb", "d196b3d305e720ae", "d726c49bf143608e"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat_that_overflows/*", output_digest: ["02e9aab3c97ba4bd"]}
  - {<<: [*driver, *missing], id: "builtin/dot/lanes=1/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/dot_of_halves/*"}
  - {<<: [*driver, *missing], id: "builtin/isnormal-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/isnormal-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/isordered/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/isunordered-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/ldexp_with_scalar-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/ldexp_with_scalar-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/ldexp_with_scalar-full/lanes=3/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/ldexp_with_scalar-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/ldexp_with_scalar/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/logb/lanes=1/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_16-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_16-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_16-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_16/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_2-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_2-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_2-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_2/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_4-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_4-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_4-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_4/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_8-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_8-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_8-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle2_from_8/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_16-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_16-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_16-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_16/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_2-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_2-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_2-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_2/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_4-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_4-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_4-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_4/lanes=4/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_8-full/lanes=16/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_8-full/lanes=2/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_8-full/lanes=8/type=f16/*"}
  - {<<: [*driver, *missing], id: "builtin/shuffle_from_8/lanes=4/type=f16/*"}
  - {<<: [*driver, *half_length], id: "builtin/distance-full/*", output_digest: ["7c333f5b1a04ad4f", "942d82d13f9a4257"]}
  - {<<: [*driver, *half_length], id: "builtin/distance/*", output_digest: ["2beba223fcc2f3ac", "6901d3d46b230693"]}
  - {<<: [*driver, *half_length], id: "builtin/length-full/*", output_digest: ["25a70dd455e73c89", "c8e6b58ccb69ec29"]}
  - {<<: [*driver, *half_length], id: "builtin/length/*", output_digest: ["00b596450974eba1", "11a11f3d42587efb"]}
  - {<<: [*driver, *half_length], id: "builtin/length_of_small_halves/*", output_digest: ["876020e361265411"]}
  - {<<: [*driver, *wide_shuffle], id: "builtin/shuffle_from_4-full/*", output_digest: ["033cb0e61b00b7cf", "23062127edfb5cad", "5f4439b7b258eba2", "609431e92952c35a", "61dfbf367e6c751b", "9612d9af113accd9", "cceaa75a6979c895", "d09a8c8d1794245f", "fb44b22aa26d8c3e"]}
  - {<<: [*driver, *wide_shuffle], id: "builtin/shuffle_of_doubles/*", output_digest: ["a7cc4ee6835e8db1"]}
  - {<<: [*driver, *step], id: "builtin/step-folded-full/*", output_digest: ["07f90e2fd3a359ce"]}
  - {<<: [*driver, *step], id: "builtin/step-full/*", output_digest: ["382fd057d4e1ca45", "9e787691f8ea8130", "cd3bf256c506c5f4", "dc5e60b8ddc12110"]}
  - {<<: [*driver, *step], id: "builtin/step/*", output_digest: ["17213f9fdf83ea23", "36fa90131da5f095", "6a2ab099e7d3853a", "b63c0c7330690d3f", "c22a32c151ece1d4", "ce411b260366289e", "d6418549ee36dab0", "f79aab27d0bb5043"]}
  - {<<: [*driver, *step], id: "builtin/step_of_nan/*", output_digest: ["fbf9deb9f59bb571"]}
  - {<<: [*driver, *step], id: "builtin/step_with_scalar-folded-full/*", output_digest: ["ced2c601f63afd70"]}
  - {<<: [*driver, *step], id: "builtin/step_with_scalar-full/*", output_digest: ["035b20d425ee5e48", "05400f255fd5902b", "6abff6fb1d644a36", "e85a94f40b2979d5"]}
  - {<<: [*driver, *step], id: "builtin/step_with_scalar/*", output_digest: ["0ff478d7c4378bf6", "5d1aadd73b3d78e3", "62846019d268694c", "88e49d8b63e3324e", "8bdbe6a6c326a5a3", "b57acd3fbef34384"]}
