format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: Portable Computing Language, driver_version: "3.1+debian"}
  hang: &hang
    status: timeout
    phase: run
    message: no answer for *
    reason: PoCL's fmod, remainder and remquo of 8 or 16 doubles never end for some arguments.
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
  eight_doubles: &eight_doubles
    status: fail
    kind: values
    reason: With AVX-512, PoCL's powers, roots, fmod and frexp of 8 or 16 doubles are far off.
  gamma_sign: &gamma_sign
    status: fail
    kind: values
    reason: lgamma_r stores another sign than 0 for zero and negative integers.
  normalize: &normalize
    status: fail
    kind: values
    reason: normalize does not give the prescribed results for zeros, Inf, NaN or the largest values.
waivers:
  - {<<: [*driver, *hang], id: "builtin/fmod-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/fmod-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remainder-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remainder-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient_global-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient_global-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient_local-full/lanes=16/type=f64/*"}
  - {<<: [*driver, *hang], id: "builtin/remquo_quotient_local-full/lanes=8/type=f64/*"}
  - {<<: [*driver, *folded_abs], id: "builtin/abs-folded/*", output_digest: ["85491474f4afe67b"]}
  - {<<: [*driver, *folded_abs], id: "builtin/abs_diff-folded/*", output_digest: ["42cff8c6c5730f45"]}
  - {<<: [*driver, *folded_abs], id: "builtin/abs_of_a_constant/*", output_digest: ["52b38988db222cbb"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh-dense/*", output_digest: ["7fdfc73cefe2bfd8"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh-folded-full/*", output_digest: ["e0a35164ebfb40cc"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh-folded/*", output_digest: ["33dacddea5fb045b"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh/*", output_digest: ["0cced2472944ef38", "0d953df897de9add", "297db440f765f5b6", "343c10a542ccf9b9", "4a113a8ec5d6d5cf", "90e292107b70310d"]}
  - {<<: [*driver, *tanh], id: "builtin/tanh_of_infinity/*", output_digest: ["018126ac9bd40b17"]}
  - {<<: [*driver, *folded_nan], id: "builtin/ceil-folded-full/*", output_digest: ["2776cb7231e57e8f"]}
  - {<<: [*driver, *folded_nan], id: "builtin/ceil-folded/*", output_digest: ["60e4f116fa38e1d6"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_char_sat_rte-folded-full/*", output_digest: ["6f0261e17d56932f"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_int_sat_rte-folded-full/*", output_digest: ["2599ccb59b7b1d0a"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_long_sat_rte-folded-full/*", output_digest: ["2d040b7140cc1c17"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_short_sat_rte-folded-full/*", output_digest: ["17cdf34198da0721"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_uchar_sat_rte-folded-full/*", output_digest: ["ee447d9dae9e7d76"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_uint_sat_rte-folded-full/*", output_digest: ["56bad43b9fb254e5"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_ulong_sat_rte-folded-full/*", output_digest: ["d0c8f1d788719617"]}
  - {<<: [*driver, *folded_nan], id: "builtin/convert_ushort_sat_rte-folded-full/*", output_digest: ["9f6dea619727d25a"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp-folded-full/*", output_digest: ["c6f7a33cf5314970"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp-folded/*", output_digest: ["2806978af04c4933"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp10-folded-full/*", output_digest: ["9a721af0e7674ef9"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp10-folded/*", output_digest: ["3a8f202c6ec44e44"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp2-folded-full/*", output_digest: ["8f28b91b76224a8b"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp2-folded/*", output_digest: ["8276f565ba0d702d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/exp_of_a_constant_nan/*", output_digest: ["ea63fb50bd864bc0"]}
  - {<<: [*driver, *folded_nan], id: "builtin/expm1-folded-full/*", output_digest: ["72a2a2c2a0915c06"]}
  - {<<: [*driver, *folded_nan], id: "builtin/expm1-folded/*", output_digest: ["0e8fc3aed4df8692"]}
  - {<<: [*driver, *folded_nan], id: "builtin/floor-folded-full/*", output_digest: ["78b110a15da1f219"]}
  - {<<: [*driver, *folded_nan], id: "builtin/floor-folded/*", output_digest: ["0781f364c76875ee"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp-folded/*", output_digest: ["2dcfcdafbacfca1c"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp10-folded/*", output_digest: ["f6786f20593d1bff"]}
  - {<<: [*driver, *folded_nan], id: "builtin/half_exp2-folded/*", output_digest: ["815836d65617dd8d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf-folded-full/*", output_digest: ["5c1c3b6f8864aa38"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf-folded/*", output_digest: ["3deea64c00f50450"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf_whole-folded-full/*", output_digest: ["6b053163e18574b8"]}
  - {<<: [*driver, *folded_nan], id: "builtin/modf_whole-folded/*", output_digest: ["cbe291093f820925"]}
  - {<<: [*driver, *folded_nan], id: "builtin/rint-folded-full/*", output_digest: ["ba53d0f7f964919a"]}
  - {<<: [*driver, *folded_nan], id: "builtin/rint-folded/*", output_digest: ["40f986b421147779"]}
  - {<<: [*driver, *folded_nan], id: "builtin/round-folded-full/*", output_digest: ["3dc4b186aa22904d"]}
  - {<<: [*driver, *folded_nan], id: "builtin/round-folded/*", output_digest: ["61dcdeecc1aaf767"]}
  - {<<: [*driver, *folded_nan], id: "builtin/sinh-folded/*", output_digest: ["371db80f3fbf9198"]}
  - {<<: [*driver, *folded_nan], id: "builtin/trunc-folded-full/*", output_digest: ["9a57790ba87a9aaf"]}
  - {<<: [*driver, *folded_nan], id: "builtin/trunc-folded/*", output_digest: ["ea988d695d444bb4"]}
  - {<<: [*driver, *pi_zero], id: "builtin/atanpi-dense/*", output_digest: ["036d3c7dc38d1a25"]}
  - {<<: [*driver, *pi_zero], id: "builtin/atanpi-folded-full/*", output_digest: ["c1e6e0e2196025cd"]}
  - {<<: [*driver, *pi_zero], id: "builtin/atanpi-full/*", output_digest: ["1d7f1c31f39aa75d", "aa89bbf7febd0809", "c71f85622639666f", "fb671e3562dc7508"]}
  - {<<: [*driver, *pi_zero], id: "builtin/atanpi/*", output_digest: ["80caa1cda6280961", "8f58662d79c1dfa1"]}
  - {<<: [*driver, *pi_zero], id: "builtin/cospi-dense/*", output_digest: ["73a1a0afe14c1f5a", "f158780c10a53cab"]}
  - {<<: [*driver, *pi_zero], id: "builtin/cospi-full/*", output_digest: ["00866e65b4c4e065", "9e5336f4831e6d62", "bedaf2089eccf358", "c4da6b18db4dcb07"]}
  - {<<: [*driver, *pi_zero], id: "builtin/cospi/*", output_digest: ["0ca8e802f6612d32", "29558ec90ee1daec", "43b4218efe1506ea", "51f9aef29adb1f4c", "7d978de979266af0", "b97d9a96887551d7", "c73cc4e23a4764ea", "d1e31e1c5c16c70e"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-dense/*", output_digest: ["b2c592c2b2ca98e1", "e6cc3758ef288842"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-folded-full/*", output_digest: ["5240899b2b467617", "dc21e6494009ba3e"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-folded/*", output_digest: ["7c7ea1a595069d97"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi-full/*", output_digest: ["06ba066b4e98f5cb", "0d399b1035e795a4", "bdc68219a69d5295", "dd886f9b7928fd6a"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi/*", output_digest: ["00773122bfc4f7ba", "0293c84c7671dc36", "67de4f5aefac8dad", "6b9eb6b2188edd7b", "894b76b37bfc81b9", "93e95645375e69dd", "a5c2e8bed35c92ad", "b1a5df3e354ac4b0"]}
  - {<<: [*driver, *pi_zero], id: "builtin/sinpi_of_one/*", output_digest: ["19ae83ef72cd1fbc"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-dense/*", output_digest: ["0ab7c51c983ed878", "adc43c6d4f24138c"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded-full/*", output_digest: ["de7f09bcda55a6dd", "f163fe71082fb18a"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded/*", output_digest: ["40eb5afd52996941"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-full/*", output_digest: ["1b2ef3656c49df30", "3e602baa08aa7bfb", "6cd050cfda89e520", "83bfc3b9568a35f9"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi/*", output_digest: ["3260ce357643e712", "3e2ee368bed7b9e5", "515ffd5521b319e1", "8290d02bcc26c051", "8d6bf0ef467b2d50", "b4d2bbe13b867815", "cb8f0ceeb9c9a8e1", "e2f275d2659fd0d3"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded-full/*", output_digest: ["4114e29d940db964", "9e15437909033f40"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-full/*", output_digest: ["5db9f5e980989861", "c5e48380da9109db", "d0805b8cd5e10f75", "ed79c184ed102ea8"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract_of_minus_zero/*", output_digest: ["4e157574d892017b"]}
  - {<<: [*driver, *mixed], id: "builtin/cos/*", output_digest: ["70e5015be00d396b", "83107b596af2fff5", "a0e26a7d1679c55f", "ebaef341f66de00a", "ee66b8a6c9d44be2"]}
  - {<<: [*driver, *mixed], id: "builtin/half_sin/*", output_digest: ["0c57da907aedb42c", "3e7b92e1a9cf1b37", "9e0805a23d353712", "fb466b2c3cfdd695"]}
  - {<<: [*driver, *mixed], id: "builtin/half_tan/*", output_digest: ["9d0f7463e6a05ff1", "e12d584a6c7d58d4", "e7f9d6b5e5fd11cd", "f171b5b011242653"]}
  - {<<: [*driver, *mixed], id: "builtin/sin-relaxed-full/*", output_digest: ["565cee4b7c983e86"]}
  - {<<: [*driver, *mixed], id: "builtin/sin/*", output_digest: ["357fb3d485069276", "749087b76dc366a1", "8e2b453416438602", "d236ee03a1a37584", "fc866bdc8c33f3b1"]}
  - {<<: [*driver, *mixed], id: "builtin/sin_beside_a_large_lane/*", output_digest: ["8bb91112ac1eca21"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos/*", output_digest: ["077daf1aa77a18a6", "6f232cb6974e7196", "7a0d53f208179202", "7e157593a79edf78", "bc42ada88bbbbeb0"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine/*", output_digest: ["4932315385777dc8", "7ff9b7cc68360288", "ae86ce6212bf53aa", "f3f238c575d0b8ad", "f5de8d1b52b89e57"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_global-full/*", output_digest: ["2162ed99d612042d", "5aa6791c7da8d2c3", "7867bf3c9389836c", "cc5e78cb86a982c9"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_global/*", output_digest: ["ddf3becbc5a2048e"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_local-full/*", output_digest: ["26a3364599fc745a", "452f2f8d453feadc", "6959415ceaebe50c", "bb834cbaedf4baf4"]}
  - {<<: [*driver, *mixed], id: "builtin/sincos_cosine_local/*", output_digest: ["f7a632995c4fa5fe"]}
  - {<<: [*driver, *mixed], id: "builtin/tan/*", output_digest: ["04b2da7134e14439", "4a054ffef9562703", "7a7724cf9b8b10f1", "cc61e50ad1de5eb7", "dfb460962a142427"]}
  - {<<: [*driver, *edge], id: "builtin/cosh-dense/*", output_digest: ["02a0fb21c500c4b5"]}
  - {<<: [*driver, *edge], id: "builtin/cosh-full/*", output_digest: ["19618ec94526b393", "6d12cb8d1f81eb0f", "c66345ac1ababcb4", "fdfb5fb4200a5cd1"]}
  - {<<: [*driver, *edge], id: "builtin/cosh/*", output_digest: ["a12487de715aaf6c", "da5067708e69ca91"]}
  - {<<: [*driver, *edge], id: "builtin/exp-dense/*", output_digest: ["1ac711e1b08fe774"]}
  - {<<: [*driver, *edge], id: "builtin/exp-full/*", output_digest: ["4f8ae9dca0aa1204", "56fb9d6efdb44205", "708017e0828a5631", "981218e783ae6641"]}
  - {<<: [*driver, *edge], id: "builtin/exp/*", output_digest: ["d1e19ead3fe2d841", "d411a655fb3500ad"]}
  - {<<: [*driver, *edge], id: "builtin/exp_near_overflow/*", output_digest: ["720f23ba8d8f5686"]}
  - {<<: [*driver, *edge], id: "builtin/sinh-dense/*", output_digest: ["a8891d69c9ea440e"]}
  - {<<: [*driver, *edge], id: "builtin/sinh-full/*", output_digest: ["7ff417f6431d4e9f", "b8b41d51f5aea6c9", "ba73dc9009c95f88", "d33035f0276416ba"]}
  - {<<: [*driver, *edge], id: "builtin/sinh/*", output_digest: ["1f64f3a3d01a7ebe", "c49ade61e9f5eba3"]}
  - {<<: [*driver, *edge], id: "builtin/tgamma-dense/*", output_digest: ["3acc2779cf06c1de"]}
  - {<<: [*driver, *edge], id: "builtin/tgamma-full/*", output_digest: ["0ea80b2fc48698ea", "50127ddd2da58784", "68beca08940ffee2", "d665086551405724"]}
  - {<<: [*driver, *edge], id: "builtin/tgamma/*", output_digest: ["5e5fdc3e0c6b1059", "abe126f2aba4e03f"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp-relaxed-full/*", output_digest: ["37001f575d49d4bc"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp/*", output_digest: ["1dfa3d25f46a9e01", "1fe47e3c7614fc2e", "53df8b4663c44b25", "e10a343e62a8753e"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp_to_a_denormal/*", output_digest: ["5a10e1d2c2bf215e"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp_with_scalar-relaxed-full/*", output_digest: ["32f16be2cc87f2c3"]}
  - {<<: [*driver, *ldexp], id: "builtin/ldexp_with_scalar/*", output_digest: ["dc5f99bc81d4f656"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/fmod_of_eight_doubles/*", output_digest: ["9b44817a79a0ddf8"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/frexp_exponent-full/*", output_digest: ["a31dd905725d5851", "f2475a29e60eb2ff"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/frexp_exponent_global-full/*", output_digest: ["3893f11c1bea67f1", "60b4e036fa36b99d"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/frexp_exponent_local-full/*", output_digest: ["81350559602723a6", "8d73fb8fadb1079a"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/pow-full/*", output_digest: ["7ed243ce9ca1674b", "e005e93178e447a1"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/pow_of_eight_doubles/*", output_digest: ["8a81bb45d130ab02"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/pown-full/*", output_digest: ["a3f917c134160fbf", "ac4d8ce6b105ecec"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/powr-full/*", output_digest: ["1816d695ed8605e0", "8c2782b70d220a91"]}
  - {<<: [*driver, *eight_doubles], id: "builtin/rootn-full/*", output_digest: ["2ac68949a34facd4", "8c2d76f4f1ecd887"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/gamma_sign_of_zero/*", output_digest: ["4c29293f48dd7205"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-dense/*", output_digest: ["835931ea444eb64b", "be7bce50680e0c1c"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded-full/*", output_digest: ["cbb1e4d36cba8327", "e14e578ffa247e93"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["cbb1e4d36cba8327"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-full/*", output_digest: ["04d77afed27c8979", "2206f9ae41ffce56", "426feb14141fa5e6", "c11f0268a05a91d0"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-relaxed-full/*", output_digest: ["8acebabd6c6e6cd3", "f442b2368c6ed288"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["2c9e1a4dddc4331a", "3200790ba3c90351", "66b579b1b42f15ac", "784e5d6b49043363", "8fdf484c59c44ce3", "9ee85f1fa935ab14", "d49fb42c77fc5a89", "dc1ab608d8f10764"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global-full/*", output_digest: ["44a132194c5a8e35", "467ed540b3955ade", "55a77d4189334348", "7210a1fc88e543d2", "8c1501963857c6c7", "91c41ff070ea940c", "9bfcd644ddaecd65", "ddd34464f5c0abff", "f310a1bf35830b39", "f35c4a227ed8f7c4"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["982181c0d8a1a945", "e5f58964663db5a7"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local-full/*", output_digest: ["0c3108b0c4bf60df", "0deb4eab65e63ff9", "2737073cbaa599ee", "359ce913e87e7efc", "4870969e26b7446e", "a7a1cdfd0e941a68", "ab1bd5da031b5acf", "d350f0eaf4573e8f", "e407c8610728a10d", "f7063cf9dac502e9"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["8c98c431400a1cfb", "f917be1706c06f3e"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded-full/*", output_digest: ["9d186b1d88dda164"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded/*", output_digest: ["d8dd0deffaa1d99e"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["3bbc5d560ccaf1d1", "3cda96530ad3c5f4"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize_of_nan/*", output_digest: ["8fe2db4c5e1a6d77"]}
