format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: Portable Computing Language, driver_version: "5.0+debian"}
  folded_abs: &folded_abs
    status: fail
    kind: values
    reason: With a constant INT_MIN, PoCL gives abs and abs_diff wrong results.
  tanh: &tanh
    status: fail
    kind: values
    reason: PoCL's tanh(INFINITY) is 1 ulp below 1, and with a constant NaN it stores nothing.
  folded_nan: &folded_nan
    status: fail
    kind: values
    reason: With a constant NaN as the argument, PoCL never stores the results of some functions.
  pi_zero: &pi_zero
    status: fail
    kind: values
    reason: Zeros from the pi functions have another sign than OpenCL prescribes.
  fract_zero: &fract_zero
    status: fail
    kind: values
    reason: Zeros from fract have another sign than OpenCL prescribes.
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
  gamma_sign: &gamma_sign
    status: fail
    kind: values
    reason: lgamma_r stores another sign than 0 for zero and negative integers.
  normalize: &normalize
    status: fail
    kind: values
    reason: normalize does not give the prescribed results for zeros, Inf, NaN or the largest values.
waivers:
  - {<<: [*driver, *folded_abs], id: "builtin/abs-folded/*", output_digest: ["85491474f4afe67b"]}
  - {<<: [*driver, *folded_abs], id: "builtin/abs_diff-folded/*", output_digest: ["42cff8c6c5730f45"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh-folded/*", output_digest: ["33dacddea5fb045b"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh/*", output_digest: ["0cced2472944ef38", "0d953df897de9add", "297db440f765f5b6", "343c10a542ccf9b9", "4a113a8ec5d6d5cf", "90e292107b70310d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/ceil-folded/*", output_digest: ["60e4f116fa38e1d6"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp-folded/*", output_digest: ["2806978af04c4933"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp10-folded/*", output_digest: ["3a8f202c6ec44e44"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp2-folded/*", output_digest: ["8276f565ba0d702d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/floor-folded/*", output_digest: ["0781f364c76875ee"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp-folded/*", output_digest: ["2dcfcdafbacfca1c"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp10-folded/*", output_digest: ["f6786f20593d1bff"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp2-folded/*", output_digest: ["815836d65617dd8d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf-folded/*", output_digest: ["3deea64c00f50450"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf_whole-folded/*", output_digest: ["cbe291093f820925"]}
  - {<<: [*driver, *folded_nan], id: "builtin/round-folded/*", output_digest: ["61dcdeecc1aaf767"]}
  - {<<: [*driver, *folded_nan], id: "builtin/sinh-folded/*", output_digest: ["371db80f3fbf9198"]}
  - {<<: [*driver, *folded_nan], id: "builtin/trunc-folded/*", output_digest: ["ea988d695d444bb4"]}
  - {<<: [*driver, *pi_zero], id: "builtin/atanpi/*", output_digest: ["80caa1cda6280961", "8f58662d79c1dfa1"]}
  - {<<: [*driver, *pi_zero], id: "builtin/cospi/*", output_digest: ["0ca8e802f6612d32", "29558ec90ee1daec", "43b4218efe1506ea", "51f9aef29adb1f4c", "7d978de979266af0", "b97d9a96887551d7", "c73cc4e23a4764ea", "d1e31e1c5c16c70e"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-folded/*", output_digest: ["7c7ea1a595069d97"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi/*", output_digest: ["00773122bfc4f7ba", "0293c84c7671dc36", "67de4f5aefac8dad", "6b9eb6b2188edd7b", "894b76b37bfc81b9", "93e95645375e69dd", "a5c2e8bed35c92ad", "b1a5df3e354ac4b0"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded/*", output_digest: ["40eb5afd52996941"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi/*", output_digest: ["3260ce357643e712", "3e2ee368bed7b9e5", "515ffd5521b319e1", "8290d02bcc26c051", "8d6bf0ef467b2d50", "b4d2bbe13b867815", "cb8f0ceeb9c9a8e1", "e2f275d2659fd0d3"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*driver, *mixed], id: "builtin/cos/*", output_digest: ["70e5015be00d396b", "83107b596af2fff5", "a0e26a7d1679c55f", "ebaef341f66de00a", "ee66b8a6c9d44be2"]}
  - {<<: [*driver, *mixed], id: "builtin/half_sin/*", output_digest: ["0c57da907aedb42c", "3e7b92e1a9cf1b37", "9e0805a23d353712", "fb466b2c3cfdd695"]}
  - {<<: [*driver, *mixed], id: "builtin/half_tan/*", output_digest: ["9d0f7463e6a05ff1", "e12d584a6c7d58d4", "e7f9d6b5e5fd11cd", "f171b5b011242653"]}
  - {<<: [*driver, *mixed], id: "builtin/sin/*", output_digest: ["357fb3d485069276", "749087b76dc366a1", "8e2b453416438602", "d236ee03a1a37584", "fc866bdc8c33f3b1"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos/*", output_digest: ["077daf1aa77a18a6", "6f232cb6974e7196", "7a0d53f208179202", "7e157593a79edf78", "bc42ada88bbbbeb0"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine/*", output_digest: ["4932315385777dc8", "7ff9b7cc68360288", "ae86ce6212bf53aa", "f3f238c575d0b8ad", "f5de8d1b52b89e57"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_global/*", output_digest: ["ddf3becbc5a2048e"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_local/*", output_digest: ["f7a632995c4fa5fe"]}
  - {<<: [*driver, *mixed], id: "builtin/tan/*", output_digest: ["04b2da7134e14439", "4a054ffef9562703", "7a7724cf9b8b10f1", "cc61e50ad1de5eb7", "dfb460962a142427"]}
  - {<<: [*driver, *edge], id: "builtin/cosh/*", output_digest: ["a12487de715aaf6c", "da5067708e69ca91"]}
  - {<<: [*driver, *edge], id: "builtin/exp/*", output_digest: ["d1e19ead3fe2d841", "d411a655fb3500ad"]}
  - {<<: [*driver, *edge], id: "builtin/sinh/*", output_digest: ["1f64f3a3d01a7ebe", "c49ade61e9f5eba3"]}
  - {<<: [*driver, *edge], id: "builtin/tgamma/*", output_digest: ["5e5fdc3e0c6b1059", "abe126f2aba4e03f"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp/*", output_digest: ["1dfa3d25f46a9e01", "1fe47e3c7614fc2e", "53df8b4663c44b25", "e10a343e62a8753e"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp_with_scalar/*", output_digest: ["dc5f99bc81d4f656"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["cbb1e4d36cba8327"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["2c9e1a4dddc4331a", "3200790ba3c90351", "66b579b1b42f15ac", "784e5d6b49043363", "8fdf484c59c44ce3", "9ee85f1fa935ab14", "d49fb42c77fc5a89", "dc1ab608d8f10764"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["982181c0d8a1a945", "e5f58964663db5a7"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["8c98c431400a1cfb", "f917be1706c06f3e"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded/*", output_digest: ["d8dd0deffaa1d99e"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["3bbc5d560ccaf1d1", "3cda96530ad3c5f4"]}
