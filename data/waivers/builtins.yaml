format: 1
about: Bugs of public drivers in built-in functions, for the quick tier. docs/drivers.md has the evidence.
anchors:
  pocl_3: &pocl_3 {device: Portable Computing Language, driver_version: "3.1+debian"}
  pocl_5: &pocl_5 {device: Portable Computing Language, driver_version: "5.0+debian"}
  nvidia: &nvidia {device: NVIDIA CUDA, driver_version: "580.178.04"}
  folded_abs: &folded_abs
    status: fail
    kind: values
    reason: With a constant INT_MIN, PoCL gives abs and abs_diff wrong results.
  zero: &zero
    status: fail
    kind: values
    reason: Zeros from fract or the pi functions have another sign than OpenCL prescribes.
  folded_nan: &folded_nan
    status: fail
    kind: values
    reason: With a constant NaN as the argument, PoCL never stores the results of some functions.
  mixed: &mixed
    status: fail
    kind: values
    reason: PoCL's sin, cos and tan of a vector are far off in a tiny lane beside a large one.
  edge: &edge
    status: fail
    kind: values
    reason: PoCL's exp, sinh, cosh and tgamma of a double overflow or give NaN just below the largest result.
  ldexp: &ldexp
    status: fail
    kind: values
    reason: PoCL's ldexp of a vector rounds denormal results wrongly.
  sign: &sign
    status: fail
    kind: values
    reason: lgamma_r stores another sign than 0 for zero and negative integers.
  normalize: &normalize
    status: fail
    kind: values
    reason: PoCL's normalize of a scalar NaN gives 0.
  folded_rint: &folded_rint
    status: fail
    kind: values
    reason: PoCL 3.1 stores no result in a kernel that calls rint on constants, NaN among them.
  tanh: &tanh
    status: fail
    kind: values
    reason: PoCL's tanh(INFINITY) is 1 ulp below 1, and with a constant NaN it stores nothing.
  nv_nan: &nv_nan
    status: fail
    kind: values
    reason: NVIDIA's saturating conversions of NaN from double, or to long, do not give 0, as OpenCL says they should.
  nv_sign: &nv_sign
    status: fail
    kind: values
    reason: NVIDIA's lgamma_r stores a wrong sign for most arguments.
  nv_mad: &nv_mad
    status: fail
    kind: values
    reason: NVIDIA's mad_sat of longs wraps where only the sum overflows.
  nv_normalize: &nv_normalize
    status: fail
    kind: values
    reason: NVIDIA's normalize does not give the prescribed results for zeros, Inf and NaN.
  nv_zero: &nv_zero
    status: fail
    kind: values
    reason: NVIDIA's sign(-0.0) is 0.0, where OpenCL demands -0.0.
waivers:
  - {<<: [*pocl_3, *folded_abs], id: "builtin/abs-folded/*", output_digest: ["85491474f4afe67b"]}
  - {<<: [*pocl_3, *folded_abs], id: "builtin/abs_diff-folded/*", output_digest: ["42cff8c6c5730f45"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/ceil-folded/*", output_digest: ["60e4f116fa38e1d6"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/exp-folded/*", output_digest: ["2806978af04c4933"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/exp10-folded/*", output_digest: ["3a8f202c6ec44e44"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/exp2-folded/*", output_digest: ["8276f565ba0d702d"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/expm1-folded/*", output_digest: ["0e8fc3aed4df8692"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/floor-folded/*", output_digest: ["0781f364c76875ee"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/half_exp-folded/*", output_digest: ["2dcfcdafbacfca1c"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/half_exp10-folded/*", output_digest: ["f6786f20593d1bff"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/half_exp2-folded/*", output_digest: ["815836d65617dd8d"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/modf-folded/*", output_digest: ["3deea64c00f50450"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/modf_whole-folded/*", output_digest: ["cbe291093f820925"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/round-folded/*", output_digest: ["61dcdeecc1aaf767"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/sinh-folded/*", output_digest: ["371db80f3fbf9198"]}
  - {<<: [*pocl_3, *folded_nan], id: "builtin/trunc-folded/*", output_digest: ["ea988d695d444bb4"]}
  - {<<: [*pocl_3, *folded_rint], id: "builtin/rint-folded/*", output_digest: ["40f986b421147779"]}
  - {<<: [*pocl_3, *zero], id: "builtin/atanpi/*", output_digest: ["80caa1cda6280961", "8f58662d79c1dfa1"]}
  - {<<: [*pocl_3, *zero], id: "builtin/cospi/*", output_digest: ["0ca8e802f6612d32", "29558ec90ee1daec", "43b4218efe1506ea", "51f9aef29adb1f4c", "7d978de979266af0", "b97d9a96887551d7", "c73cc4e23a4764ea", "d1e31e1c5c16c70e"]}
  - {<<: [*pocl_3, *zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*pocl_3, *zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*pocl_3, *zero], id: "builtin/sinpi-folded/*", output_digest: ["7c7ea1a595069d97"]}
  - {<<: [*pocl_3, *zero], id: "builtin/sinpi/*", output_digest: ["00773122bfc4f7ba", "0293c84c7671dc36", "67de4f5aefac8dad", "6b9eb6b2188edd7b", "894b76b37bfc81b9", "93e95645375e69dd", "a5c2e8bed35c92ad", "b1a5df3e354ac4b0"]}
  - {<<: [*pocl_3, *zero], id: "builtin/tanpi-folded/*", output_digest: ["40eb5afd52996941"]}
  - {<<: [*pocl_3, *zero], id: "builtin/tanpi/*", output_digest: ["3260ce357643e712", "3e2ee368bed7b9e5", "515ffd5521b319e1", "8290d02bcc26c051", "8d6bf0ef467b2d50", "b4d2bbe13b867815", "cb8f0ceeb9c9a8e1", "e2f275d2659fd0d3"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/cos/*", output_digest: ["70e5015be00d396b", "83107b596af2fff5", "a0e26a7d1679c55f", "ebaef341f66de00a", "ee66b8a6c9d44be2"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/half_sin/*", output_digest: ["0c57da907aedb42c", "3e7b92e1a9cf1b37", "9e0805a23d353712", "fb466b2c3cfdd695"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/half_tan/*", output_digest: ["9d0f7463e6a05ff1", "e12d584a6c7d58d4", "e7f9d6b5e5fd11cd", "f171b5b011242653"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/sin/*", output_digest: ["357fb3d485069276", "749087b76dc366a1", "8e2b453416438602", "d236ee03a1a37584", "fc866bdc8c33f3b1"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/sincos/*", output_digest: ["077daf1aa77a18a6", "6f232cb6974e7196", "7a0d53f208179202", "7e157593a79edf78", "bc42ada88bbbbeb0"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/sincos_cosine/*", output_digest: ["4932315385777dc8", "7ff9b7cc68360288", "ae86ce6212bf53aa", "f3f238c575d0b8ad", "f5de8d1b52b89e57"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/sincos_cosine_global/*", output_digest: ["ddf3becbc5a2048e"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/sincos_cosine_local/*", output_digest: ["f7a632995c4fa5fe"]}
  - {<<: [*pocl_3, *mixed], id: "builtin/tan/*", output_digest: ["04b2da7134e14439", "4a054ffef9562703", "7a7724cf9b8b10f1", "cc61e50ad1de5eb7", "dfb460962a142427"]}
  - {<<: [*pocl_3, *edge], id: "builtin/cosh/*", output_digest: ["a12487de715aaf6c", "da5067708e69ca91"]}
  - {<<: [*pocl_3, *edge], id: "builtin/exp/*", output_digest: ["d1e19ead3fe2d841", "d411a655fb3500ad"]}
  - {<<: [*pocl_3, *edge], id: "builtin/sinh/*", output_digest: ["1f64f3a3d01a7ebe", "c49ade61e9f5eba3"]}
  - {<<: [*pocl_3, *edge], id: "builtin/tgamma/*", output_digest: ["5e5fdc3e0c6b1059", "abe126f2aba4e03f"]}
  - {<<: [*pocl_3, *ldexp], id: "builtin/ldexp/*", output_digest: ["1dfa3d25f46a9e01", "1fe47e3c7614fc2e", "53df8b4663c44b25", "e10a343e62a8753e"]}
  - {<<: [*pocl_3, *ldexp], id: "builtin/ldexp_with_scalar/*", output_digest: ["dc5f99bc81d4f656"]}
  - {<<: [*pocl_3, *sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["cbb1e4d36cba8327"]}
  - {<<: [*pocl_3, *sign], id: "builtin/lgamma_r_sign/*", output_digest: ["2c9e1a4dddc4331a", "3200790ba3c90351", "66b579b1b42f15ac", "784e5d6b49043363", "8fdf484c59c44ce3", "9ee85f1fa935ab14", "d49fb42c77fc5a89", "dc1ab608d8f10764"]}
  - {<<: [*pocl_3, *sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["982181c0d8a1a945", "e5f58964663db5a7"]}
  - {<<: [*pocl_3, *sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["8c98c431400a1cfb", "f917be1706c06f3e"]}
  - {<<: [*pocl_3, *normalize], id: "builtin/normalize-folded/*", output_digest: ["d8dd0deffaa1d99e"]}
  - {<<: [*pocl_3, *normalize], id: "builtin/normalize/*", output_digest: ["3bbc5d560ccaf1d1", "3cda96530ad3c5f4"]}
  - {<<: [*pocl_3, *tanh], id: "builtin/tanh-folded/*", output_digest: ["33dacddea5fb045b"]}
  - {<<: [*pocl_3, *tanh], id: "builtin/tanh/*", output_digest: ["0cced2472944ef38", "0d953df897de9add", "297db440f765f5b6", "343c10a542ccf9b9", "4a113a8ec5d6d5cf", "90e292107b70310d"]}

  - {<<: [*pocl_5, *folded_abs], id: "builtin/abs-folded/*", output_digest: ["85491474f4afe67b"]}
  - {<<: [*pocl_5, *folded_abs], id: "builtin/abs_diff-folded/*", output_digest: ["42cff8c6c5730f45"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/ceil-folded/*", output_digest: ["60e4f116fa38e1d6"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/exp-folded/*", output_digest: ["2806978af04c4933"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/exp10-folded/*", output_digest: ["3a8f202c6ec44e44"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/exp2-folded/*", output_digest: ["8276f565ba0d702d"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/expm1-folded/*", output_digest: ["0e8fc3aed4df8692"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/floor-folded/*", output_digest: ["0781f364c76875ee"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/half_exp-folded/*", output_digest: ["2dcfcdafbacfca1c"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/half_exp10-folded/*", output_digest: ["f6786f20593d1bff"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/half_exp2-folded/*", output_digest: ["815836d65617dd8d"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/modf-folded/*", output_digest: ["3deea64c00f50450"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/modf_whole-folded/*", output_digest: ["cbe291093f820925"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/round-folded/*", output_digest: ["61dcdeecc1aaf767"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/sinh-folded/*", output_digest: ["371db80f3fbf9198"]}
  - {<<: [*pocl_5, *folded_nan], id: "builtin/trunc-folded/*", output_digest: ["ea988d695d444bb4"]}
  - {<<: [*pocl_5, *zero], id: "builtin/atanpi/*", output_digest: ["80caa1cda6280961", "8f58662d79c1dfa1"]}
  - {<<: [*pocl_5, *zero], id: "builtin/cospi/*", output_digest: ["0ca8e802f6612d32", "29558ec90ee1daec", "43b4218efe1506ea", "51f9aef29adb1f4c", "7d978de979266af0", "b97d9a96887551d7", "c73cc4e23a4764ea", "d1e31e1c5c16c70e"]}
  - {<<: [*pocl_5, *zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*pocl_5, *zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*pocl_5, *zero], id: "builtin/sinpi-folded/*", output_digest: ["7c7ea1a595069d97"]}
  - {<<: [*pocl_5, *zero], id: "builtin/sinpi/*", output_digest: ["00773122bfc4f7ba", "0293c84c7671dc36", "67de4f5aefac8dad", "6b9eb6b2188edd7b", "894b76b37bfc81b9", "93e95645375e69dd", "a5c2e8bed35c92ad", "b1a5df3e354ac4b0"]}
  - {<<: [*pocl_5, *zero], id: "builtin/tanpi-folded/*", output_digest: ["40eb5afd52996941"]}
  - {<<: [*pocl_5, *zero], id: "builtin/tanpi/*", output_digest: ["3260ce357643e712", "3e2ee368bed7b9e5", "515ffd5521b319e1", "8290d02bcc26c051", "8d6bf0ef467b2d50", "b4d2bbe13b867815", "cb8f0ceeb9c9a8e1", "e2f275d2659fd0d3"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/cos/*", output_digest: ["70e5015be00d396b", "83107b596af2fff5", "a0e26a7d1679c55f", "ebaef341f66de00a", "ee66b8a6c9d44be2"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/half_sin/*", output_digest: ["0c57da907aedb42c", "3e7b92e1a9cf1b37", "9e0805a23d353712", "fb466b2c3cfdd695"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/half_tan/*", output_digest: ["9d0f7463e6a05ff1", "e12d584a6c7d58d4", "e7f9d6b5e5fd11cd", "f171b5b011242653"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/sin/*", output_digest: ["357fb3d485069276", "749087b76dc366a1", "8e2b453416438602", "d236ee03a1a37584", "fc866bdc8c33f3b1"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/sincos/*", output_digest: ["077daf1aa77a18a6", "6f232cb6974e7196", "7a0d53f208179202", "7e157593a79edf78", "bc42ada88bbbbeb0"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/sincos_cosine/*", output_digest: ["4932315385777dc8", "7ff9b7cc68360288", "ae86ce6212bf53aa", "f3f238c575d0b8ad", "f5de8d1b52b89e57"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/sincos_cosine_global/*", output_digest: ["ddf3becbc5a2048e"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/sincos_cosine_local/*", output_digest: ["f7a632995c4fa5fe"]}
  - {<<: [*pocl_5, *mixed], id: "builtin/tan/*", output_digest: ["04b2da7134e14439", "4a054ffef9562703", "7a7724cf9b8b10f1", "cc61e50ad1de5eb7", "dfb460962a142427"]}
  - {<<: [*pocl_5, *edge], id: "builtin/cosh/*", output_digest: ["a12487de715aaf6c", "da5067708e69ca91"]}
  - {<<: [*pocl_5, *edge], id: "builtin/exp/*", output_digest: ["d1e19ead3fe2d841", "d411a655fb3500ad"]}
  - {<<: [*pocl_5, *edge], id: "builtin/sinh/*", output_digest: ["1f64f3a3d01a7ebe", "c49ade61e9f5eba3"]}
  - {<<: [*pocl_5, *edge], id: "builtin/tgamma/*", output_digest: ["5e5fdc3e0c6b1059", "abe126f2aba4e03f"]}
  - {<<: [*pocl_5, *ldexp], id: "builtin/ldexp/*", output_digest: ["1dfa3d25f46a9e01", "1fe47e3c7614fc2e", "53df8b4663c44b25", "e10a343e62a8753e"]}
  - {<<: [*pocl_5, *ldexp], id: "builtin/ldexp_with_scalar/*", output_digest: ["dc5f99bc81d4f656"]}
  - {<<: [*pocl_5, *sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["cbb1e4d36cba8327"]}
  - {<<: [*pocl_5, *sign], id: "builtin/lgamma_r_sign/*", output_digest: ["2c9e1a4dddc4331a", "3200790ba3c90351", "66b579b1b42f15ac", "784e5d6b49043363", "8fdf484c59c44ce3", "9ee85f1fa935ab14", "d49fb42c77fc5a89", "dc1ab608d8f10764"]}
  - {<<: [*pocl_5, *sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["982181c0d8a1a945", "e5f58964663db5a7"]}
  - {<<: [*pocl_5, *sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["8c98c431400a1cfb", "f917be1706c06f3e"]}
  - {<<: [*pocl_5, *normalize], id: "builtin/normalize-folded/*", output_digest: ["d8dd0deffaa1d99e"]}
  - {<<: [*pocl_5, *normalize], id: "builtin/normalize/*", output_digest: ["3bbc5d560ccaf1d1", "3cda96530ad3c5f4"]}
  - {<<: [*pocl_5, *tanh], id: "builtin/tanh-folded/*", output_digest: ["33dacddea5fb045b"]}
  - {<<: [*pocl_5, *tanh], id: "builtin/tanh/*", output_digest: ["0cced2472944ef38", "0d953df897de9add", "297db440f765f5b6", "343c10a542ccf9b9", "4a113a8ec5d6d5cf", "90e292107b70310d"]}

  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_char_sat/*", output_digest: ["ac0c97f0217db36f"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_char_sat_rte/*", output_digest: ["23aa901b7320ca53"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_char_sat_rtn/*", output_digest: ["c4982d3255528765"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_char_sat_rtp/*", output_digest: ["29e6efb20f67c77e"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_char_sat_rtz/*", output_digest: ["254e8ae7300abbe5"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_int_sat/*", output_digest: ["9a3fb6eca4d7b7cd"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_int_sat_rte/*", output_digest: ["8031de70af990445"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_int_sat_rtn/*", output_digest: ["44048ef2a002862f"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_int_sat_rtp/*", output_digest: ["08fb06b0eb7a2f7c"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_int_sat_rtz/*", output_digest: ["bab7a5c5901effb5"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_long_sat/*", output_digest: ["89d31a8f956c5bcc", "aaedd24f3331a452", "f10dd8e23aff837b"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_long_sat_rte/*", output_digest: ["1aafd8bade3bca41", "87dddf2e2fd936d7", "e8454ac0826ef8bd"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_long_sat_rtn/*", output_digest: ["72b4450e0f7a7753", "9106ddd4d4c5b411", "a9d843c11865dd73"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_long_sat_rtp/*", output_digest: ["3944ca5a5cd75f46", "610d97d2f24314b3", "9709153937d9af79"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_long_sat_rtz/*", output_digest: ["45c009571a4e6ccc", "f0303a51af8d225b", "fdee66b4aa557cd3"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_short_sat/*", output_digest: ["9b1412e52ab5b02e"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_short_sat_rte/*", output_digest: ["bd7f84c6ad933381"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_short_sat_rtn/*", output_digest: ["46920fec0d5629d1"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_short_sat_rtp/*", output_digest: ["7ea9f6a24bd49baa"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_short_sat_rtz/*", output_digest: ["9e978948bb69c925"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uchar_sat/*", output_digest: ["cfa5880a57d72a7e"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uchar_sat_rte/*", output_digest: ["1e6a292959f67a28"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uchar_sat_rtn/*", output_digest: ["9608ccb59c2861c4"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uchar_sat_rtp/*", output_digest: ["e81496a6ef2093a2"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uchar_sat_rtz/*", output_digest: ["cb9547ca1630bf3d"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uint_sat/*", output_digest: ["2e3e6c8acfd97c4a"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uint_sat_rte/*", output_digest: ["e560d20f5b95578f"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uint_sat_rtn/*", output_digest: ["ca0b314d38a406ed"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uint_sat_rtp/*", output_digest: ["f57981f03e1505ca"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_uint_sat_rtz/*", output_digest: ["b05ac255c53bc84b"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ulong_sat/*", output_digest: ["3a3126bb308a306a", "61e9c37a7ac3a1cd", "d581d734c69ebb77"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ulong_sat_rte/*", output_digest: ["22a61bc63e323884", "4e73c6a5a5fe6116", "a9dac99a1969f4f7"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ulong_sat_rtn/*", output_digest: ["408baa3b7742a4e9", "444dec11ded9d206", "47cb5e2c2e77ee95"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ulong_sat_rtp/*", output_digest: ["3fc4e254df95e361", "7613c31ca6949bc9", "c1561be19da22a2b"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ulong_sat_rtz/*", output_digest: ["107c493a1849c619", "4fb6d38fe20ec4dd", "bc2e05fa2d55948e"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ushort_sat/*", output_digest: ["56b0df101669e9e8"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ushort_sat_rte/*", output_digest: ["6163bf2b126bd5ba"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ushort_sat_rtn/*", output_digest: ["25d0446034862a47"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ushort_sat_rtp/*", output_digest: ["dcad6146699196cf"]}
  - {<<: [*nvidia, *nv_nan], id: "builtin/convert_ushort_sat_rtz/*", output_digest: ["55130e255b04e6ea"]}
  - {<<: [*nvidia, *zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*nvidia, *zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*nvidia, *zero], id: "builtin/tanpi-folded/*", output_digest: ["f0f3d56f95b3b5ce"]}
  - {<<: [*nvidia, *zero], id: "builtin/tanpi/*", output_digest: ["05f0894a6861098a", "35a3bb8dfc734457", "6347dabb6e1e2392", "95dcacf81301275b", "b5b6cd5b3bca4148", "d440d09f5086e9de", "e14bfbb90b8dbee4", "e26ddd527b4fbab9"]}
  - {<<: [*nvidia, *nv_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["2d49d0f560fe917f"]}
  - {<<: [*nvidia, *nv_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["25ae268bb13e5de7", "4dc961c6a25a73c0", "5451fddc013f6e89", "64987f36b4622c27", "7489b18b28f4852b", "a537f8881043cd19", "b900db87483d1a98", "d9eb6eb6ab5eeb3e"]}
  - {<<: [*nvidia, *nv_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["6b1e42e2061ee975", "991f6532ca6471aa"]}
  - {<<: [*nvidia, *nv_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["380908c21c7869aa", "49d4addeb1cf9a22"]}
  - {<<: [*nvidia, *nv_mad], id: "builtin/mad_sat/*", output_digest: ["0ef4ba6bfc04bbd9", "5e4fe5656fc5ed34"]}
  - {<<: [*nvidia, *nv_normalize], id: "builtin/normalize-folded/*", output_digest: ["684c2dd7ee576519"]}
  - {<<: [*nvidia, *nv_normalize], id: "builtin/normalize/*", output_digest: ["33f56c2999cacee3", "343d718935077062", "924ecc5509e25798", "9c267f07329bd2af", "b8286d4a43f58971", "e8f3e54e69ec012d"]}
  - {<<: [*nvidia, *nv_zero], id: "builtin/sign-folded/*", output_digest: ["1bf1c8a59ea77906"]}
  - {<<: [*nvidia, *nv_zero], id: "builtin/sign/*", output_digest: ["1ce9e3644309720c", "35c3a0a5312b672a", "36fe8ca16f66dc9b", "6d7b6227e9ff23af", "b6af4172055b5905", "bc094767f05c381c", "cb9ac2ac4e61782d", "fc64cc78bf25caef"]}
