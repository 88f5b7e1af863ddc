format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: NVIDIA CUDA, driver_version: "580.178.04"}
  pi_zero: &pi_zero
    status: fail
    kind: values
    reason: Zeros from the pi functions have another sign than OpenCL prescribes.
  fract_zero: &fract_zero
    status: fail
    kind: values
    reason: Zeros from fract have another sign than OpenCL prescribes.
  gamma_sign_mostly: &gamma_sign_mostly
    status: fail
    kind: values
    reason: NVIDIA's lgamma_r stores a wrong sign for most arguments.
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
waivers:
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-dense/*", output_digest: ["46ec2a8be7000e59", "df0c659d6648e3f9"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded-full/*", output_digest: ["97e5a4ed5740d51f", "9ac6feb2662db7bb"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-folded/*", output_digest: ["f0f3d56f95b3b5ce"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi-full/*", output_digest: ["11f7e04de24a9b47", "1f718a89963d7305", "b45cf82035494817", "ef32a9b0dffabed6"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi/*", output_digest: ["05f0894a6861098a", "35a3bb8dfc734457", "6347dabb6e1e2392", "95dcacf81301275b", "b5b6cd5b3bca4148", "d440d09f5086e9de", "e14bfbb90b8dbee4", "e26ddd527b4fbab9"]}
  - {<<: [*driver, *pi_zero], id: "builtin/tanpi_of_minus_zero/*", output_digest: ["0889e58153141e3d"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded-full/*", output_digest: ["4114e29d940db964", "9e15437909033f40"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded/*", output_digest: ["1f241bcefc182542"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract-full/*", output_digest: ["5db9f5e980989861", "c5e48380da9109db", "d0805b8cd5e10f75", "ed79c184ed102ea8"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["3262d50e56875526", "3cbfdb5f655723aa", "4ba1409296e2b820", "7138a91f34b6ad05", "c5f9ad8c7e7c47c4", "f16e61b0b1228d81", "f2ac01856b61107c", "fb4adede16441e6f"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract_of_minus_zero/*", output_digest: ["4e157574d892017b"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/gamma_sign_of_minus_a_half/*", output_digest: ["4c29293f48dd7205"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign-dense/*", output_digest: ["5cf0b2df92781c18", "bee1f3adcb776be3"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign-folded-full/*", output_digest: ["2d49d0f560fe917f", "e026d1e1028ab348"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["2d49d0f560fe917f"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign-full/*", output_digest: ["55ccf81f84c13d62", "6de7e69a93f902a3", "976d78e28e6af78b", "f8a6e45ff44cd171"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign-relaxed-full/*", output_digest: ["0f37c3653127e06b", "6a91fa1fdf83f399"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign/*", output_digest: ["25ae268bb13e5de7", "4dc961c6a25a73c0", "5451fddc013f6e89", "64987f36b4622c27", "7489b18b28f4852b", "a537f8881043cd19", "b900db87483d1a98", "d9eb6eb6ab5eeb3e"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign_global-full/*", output_digest: ["3773c3fb975b2e33", "42a0dc75c803e7a6", "49cfb05a6e13a630", "6d23aa5120919bcd", "9b0c1043c102c97b", "bbe84190d1d329b1", "c86ee1634ae6d57b", "cd5fc4209d52d241", "ee634851cb3342a8", "f259bfd4584d0f46"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign_global/*", output_digest: ["6b1e42e2061ee975", "991f6532ca6471aa"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign_local-full/*", output_digest: ["32ebfe8348f63192", "3b613a144aa11e71", "4ba321dc5779c69f", "73822d5e4471c5de", "801d0a23752aed5d", "84b624586298a354", "b2478034776157e0", "b2d2d91e6125cd07", "eee837e8a83f4d31", "fcd5f534c7f25003"]}
  - {<<: [*driver, *gamma_sign_mostly], id: "builtin/lgamma_r_sign_local/*", output_digest: ["380908c21c7869aa", "49d4addeb1cf9a22"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded-full/*", output_digest: ["1b51720cc48f335c", "aaa1530454e15789"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-folded/*", output_digest: ["684c2dd7ee576519"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize-full/*", output_digest: ["1ab364177c337dd0", "b11a1e56435e8f78"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["33f56c2999cacee3", "343d718935077062", "924ecc5509e25798", "9c267f07329bd2af", "b8286d4a43f58971", "e8f3e54e69ec012d"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize_of_nan/*", output_digest: ["a0b3a3e3f877bb3d"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize_of_zeros/*", output_digest: ["fda23d7c25a7f497"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat-full/*", output_digest: ["164ce270aefed0fa", "74206cccb7ea053f", "7b2baf59f56c045a", "c52ca5a115875b42", "ec05e0a237502488"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat/*", output_digest: ["ac0c97f0217db36f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rte-full/*", output_digest: ["405f4accac2c396d", "5ad89d87ce057e29", "65b70cfd690b2b84", "b4fe7a162e302c7f", "f8d19553b85b439b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rte/*", output_digest: ["23aa901b7320ca53"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtn-full/*", output_digest: ["1c19418aad2807eb", "2d088ffb6b7ae803", "534f29853cbe65f5", "b088bd285abff0f0", "dfb5b9ae5026cef4"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtn/*", output_digest: ["c4982d3255528765"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtp-full/*", output_digest: ["1e2504b6087f7c93", "5d5ce97f183b05e0", "72f364abeac9454e", "d1b636db69864b14", "ee09f4ee199d605d"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtp/*", output_digest: ["29e6efb20f67c77e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtz-full/*", output_digest: ["26d40baf6bc15429", "910a11f8d6de4dd2", "acf6631bf9ac5b4b", "b71d0c7ee5a8dfc2", "e241deff1822ada0"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtz/*", output_digest: ["254e8ae7300abbe5"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat-full/*", output_digest: ["4fe67c9cb4473e31", "52fc89ee5c8170f0", "84ad5d027452d8e0", "e80804920be96f39", "f600ed5d42e39100"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat/*", output_digest: ["9a3fb6eca4d7b7cd"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rte-full/*", output_digest: ["253534c8cdcf7b91", "39b7ec4e923db4e6", "936a3e29b179a8ce", "d3e61a424ddd072b", "dbd20dc108ee6bc0"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rte/*", output_digest: ["8031de70af990445"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtn-full/*", output_digest: ["1cf20af5d6162dbb", "5878d4656377ff30", "66f02c6e53f17ced", "84594d887737699f", "9b91a12aef74438d"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtn/*", output_digest: ["44048ef2a002862f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtp-full/*", output_digest: ["785040090b4e4179", "7e7ff245a17ffa5c", "8c730f939c592e28", "bf7c2f2b8d00eb39", "cf4421bfb6a94f9a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtp/*", output_digest: ["08fb06b0eb7a2f7c"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtz-full/*", output_digest: ["0b0a94595fd74f8c", "126d864fd09c2c18", "649824932caf5662", "acdf24bca90ffe14", "bc6efd3f55f76d58"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtz/*", output_digest: ["bab7a5c5901effb5"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat-folded-full/*", output_digest: ["a651f48eaaaaf137"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat-full/*", output_digest: ["07fdd20aa3241f1e", "0904481c07cc28a2", "0a80235db1d1f635", "6ae3715db0bf1ee2", "8025005216a21980", "99a932bbb01f8172", "9edbecd1657c7829", "d293d9dd62ab5359", "de08ffce8fb13c69"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat/*", output_digest: ["89d31a8f956c5bcc", "aaedd24f3331a452", "f10dd8e23aff837b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rte-folded-full/*", output_digest: ["a8c2eed4d01c745b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rte-full/*", output_digest: ["074a00e7486ddbb8", "33c98789a3f80048", "4fa63edbb4b1852c", "8a8b890c9a6e7578", "8f29a311bd38acdd", "968109a0672a8a80", "adf1e96129c3f772", "db08c5981fa6e046", "dc75fd8133b9e5fe"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rte/*", output_digest: ["1aafd8bade3bca41", "87dddf2e2fd936d7", "e8454ac0826ef8bd"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtn-folded-full/*", output_digest: ["cac8a80c01461169"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtn-full/*", output_digest: ["27a4c3bcc8f89ca9", "309d06eace4537eb", "4f501bdb0daa4344", "6c13234740af6e9f", "7363ee1aa5198b1a", "7a2a90fab7b2673a", "8b6dd55396190879", "8d4a3030d75ac3fb", "ac6abe02e9d21ca8"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtn/*", output_digest: ["72b4450e0f7a7753", "9106ddd4d4c5b411", "a9d843c11865dd73"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtp-folded-full/*", output_digest: ["f4ee79195c0da7cb"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtp-full/*", output_digest: ["0a5ddc628d3cc0ac", "0dcea1a59c75776f", "0e5533aa72e38073", "2276982d5800f325", "27e826405f94c6a7", "39a252f8893dc9f3", "467f20bc5a92c583", "cec3a0713161a755", "dae4ab87cfe09e91"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtp/*", output_digest: ["3944ca5a5cd75f46", "610d97d2f24314b3", "9709153937d9af79"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtz-folded-full/*", output_digest: ["780f759e54984a38"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtz-full/*", output_digest: ["02a0710e04f2d3a7", "2d661055f5d7839a", "3ec2e204a42f5bea", "3ffb54a3e6327354", "4d0026620658cd44", "6469bf34d8a7a176", "80b8e24da844c4d3", "8ba06eb765094cfa", "e142ea3ceb47e6d5"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtz/*", output_digest: ["45c009571a4e6ccc", "f0303a51af8d225b", "fdee66b4aa557cd3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat-full/*", output_digest: ["71f3a099673816f7", "8749bc3a12b82b2e", "8ca9cce7bcbdf2ad", "92e6bbc69528a7b1", "e1e3fcc54282136e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat/*", output_digest: ["9b1412e52ab5b02e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rte-full/*", output_digest: ["0883102f070cd108", "93d98662dd05d4f1", "993ff708ab095498", "a24d0f087e668169", "e5c8eefb4ae05113"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rte/*", output_digest: ["bd7f84c6ad933381"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtn-full/*", output_digest: ["49cd1a018b17805a", "959c2a6236bf297f", "a52626575822f692", "c6677e08fc49ffb4", "e6ffca8661ffaac6"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtn/*", output_digest: ["46920fec0d5629d1"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtp-full/*", output_digest: ["2bd5aed5938fc116", "436589d1e49f41b2", "6a88441f6eac0795", "8a0ada9c0dbff9a4", "9761a8136e648ef4"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtp/*", output_digest: ["7ea9f6a24bd49baa"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtz-full/*", output_digest: ["2ab71b5cf098f278", "81606e3a1a2f3a3c", "87cb0eecceedc6df", "eafffde27ff15c8d", "f60dcbe7a7396220"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtz/*", output_digest: ["9e978948bb69c925"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat-full/*", output_digest: ["134b1275a397cbfb", "1d702afde885482f", "44eb6b4deec16d65", "91e70dc0c06987f2", "c4193f86a7fe823b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat/*", output_digest: ["cfa5880a57d72a7e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rte-full/*", output_digest: ["44dba0a6739df702", "8afa74fb64501df4", "92746660a55c3f49", "e6a13a7f014cc49b", "f45f598a7afc0af3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rte/*", output_digest: ["1e6a292959f67a28"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtn-full/*", output_digest: ["3b5a8c042fab4a52", "6a5afd5996577aef", "a44ee08548b85986", "d9c0b737561c8690", "fae9edd9154c6c04"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtn/*", output_digest: ["9608ccb59c2861c4"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtp-full/*", output_digest: ["59f27fc7f94af98a", "74bb8eaeff41e0b8", "76e60bce98662f02", "f029ea143ac597a0", "f29f4f66ce6d2891"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtp/*", output_digest: ["e81496a6ef2093a2"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtz-full/*", output_digest: ["869b79d140fb92c9", "c2c8a6f4b91072d7", "cfd016d2c67b8684", "e229181891c7badf", "e6802419125a4bbc"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uchar_sat_rtz/*", output_digest: ["cb9547ca1630bf3d"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat-full/*", output_digest: ["5dfcd7602735bee1", "7567fee3252ad0a2", "8ba0a9453d4993f1", "9269b84da32d209a", "f94e3cde3cec4c37"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat/*", output_digest: ["2e3e6c8acfd97c4a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rte-full/*", output_digest: ["0cccdc6871a13f32", "5378fbb5812c3933", "71923a5dbdb0bbed", "8cd4be924b355a7c", "cd6a5aaec2027b7f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rte/*", output_digest: ["e560d20f5b95578f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtn-full/*", output_digest: ["81ce5acd21511489", "c8a66543dc02a8f0", "dbec387065ebd4e4", "eb3e233041beca85", "f2f809fc8ff78adf"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtn/*", output_digest: ["ca0b314d38a406ed"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtp-full/*", output_digest: ["562e7763c404d0c6", "86655dcd0c567dc9", "878029cd0e962f83", "9e172d5d39696b33", "d4508a89ae34880a"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtp/*", output_digest: ["f57981f03e1505ca"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz-full/*", output_digest: ["515fe02f01f85cd2", "6c1dbab090b6131b", "745856f2088166b8", "963dfe44082d9f84", "ae8752b4e66cdaae"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_uint_sat_rtz/*", output_digest: ["b05ac255c53bc84b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat-folded-full/*", output_digest: ["b4faa5574fb22850"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat-full/*", output_digest: ["0ea3116714a0c2aa", "5aae0158581a9c2c", "62e2d99b131cd50f", "69f5569fed964418", "7bf42055553dfaa2", "c3738bd252b31ca9", "daf8591b18958e7d", "e5c2292fdb63d363", "e85179e54444c865"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat/*", output_digest: ["3a3126bb308a306a", "61e9c37a7ac3a1cd", "d581d734c69ebb77"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rte-folded-full/*", output_digest: ["bee945dd6ecdde0e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rte-full/*", output_digest: ["06d477c237c40ea1", "0e80a2d9d3c33880", "2ae432c715ad2ea3", "459db4e262ec6df3", "63790d4002278570", "759c8b4afa2140d4", "a989bc0e3ddaa327", "b1d6f1806a7a293e", "bc5122d085aed6ec"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rte/*", output_digest: ["22a61bc63e323884", "4e73c6a5a5fe6116", "a9dac99a1969f4f7"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtn-folded-full/*", output_digest: ["73a0de9635d95791"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtn-full/*", output_digest: ["2ae8faf69fb08598", "5bca7b5087fac781", "5bd75c2aeb8ee607", "605493b253423e39", "6779225d6bb32f11", "7b125978890af89f", "7b43cd07acac555c", "d72cd9cb2d651540", "dd4316bdcc996005"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtn/*", output_digest: ["408baa3b7742a4e9", "444dec11ded9d206", "47cb5e2c2e77ee95"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtp-folded-full/*", output_digest: ["595ca2747eaceadf"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtp-full/*", output_digest: ["0ee423d5495f8926", "1798a52c38880a29", "4ecfcd3b59e11e8e", "4f4a22885a3e040e", "7e0c810d02657417", "a0e3de785982c001", "b33b56c707aa7f2a", "d4cc556b3882a041", "fabaca0bef4b3a65"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtp/*", output_digest: ["3fc4e254df95e361", "7613c31ca6949bc9", "c1561be19da22a2b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtz-folded-full/*", output_digest: ["f8b6552750236327"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtz-full/*", output_digest: ["09044b16aca9407b", "17cd2d81b219dd3b", "18d1596d7abc2b18", "7cc67a7dd3455d5c", "ab9734e791af176e", "b21e9990bab87d82", "c2481b19ffc61967", "c359713c278ca31d", "f54fb4c307cb4aca"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ulong_sat_rtz/*", output_digest: ["107c493a1849c619", "4fb6d38fe20ec4dd", "bc2e05fa2d55948e"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat-full/*", output_digest: ["0949504c2fa0103f", "35b2b963ad441aa9", "43a5f81c56b1aaf2", "79c3381f9a705498", "c1b9fcfc376ef712"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat/*", output_digest: ["56b0df101669e9e8"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rte-full/*", output_digest: ["0a079e867f51c956", "6c8fc1dbb569c209", "91a5095565895376", "d4a968edaa85f1c9", "d621402f28c3000f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rte/*", output_digest: ["6163bf2b126bd5ba"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtn-full/*", output_digest: ["4b70235ab2dbea70", "4de95ac8ae32458d", "90a23f889da3b3d7", "b881ebcc373088be", "dab79a70347aa529"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtn/*", output_digest: ["25d0446034862a47"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtp-full/*", output_digest: ["3257592aefe00b9a", "562b9755493cd684", "c3a945ce086968c3", "e14689c71c114524", "f0e42fdfccee401f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtp/*", output_digest: ["dcad6146699196cf"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtz-full/*", output_digest: ["16f5e3fe1d29abb2", "40fc753188377a2f", "896616ef471c5044", "e49b910aad1a0683", "fb3a5c28f4c90f16"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_ushort_sat_rtz/*", output_digest: ["55130e255b04e6ea"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_long/*", output_digest: ["91762ab6e4c006d3"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat-full/*", output_digest: ["04e51341a9ab0902", "55456cbca0f8c385", "6762a2dff17a0d7f", "be4945b29ea60d49"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat/*", output_digest: ["0ef4ba6bfc04bbd9", "5e4fe5656fc5ed34"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat_that_overflows/*", output_digest: ["02e9aab3c97ba4bd"]}
  - {<<: [*driver, *sign], id: "builtin/sign-folded-full/*", output_digest: ["3cbd2d75540dd8c7", "4ad35f1b81824439"]}
  - {<<: [*driver, *sign], id: "builtin/sign-folded/*", output_digest: ["1bf1c8a59ea77906"]}
  - {<<: [*driver, *sign], id: "builtin/sign-full/*", output_digest: ["0bb3d2af0360cbd0", "19db5c07a504aece", "26ac9b0bc0e0551a", "b63835a72dddb719"]}
  - {<<: [*driver, *sign], id: "builtin/sign/*", output_digest: ["1ce9e3644309720c", "35c3a0a5312b672a", "36fe8ca16f66dc9b", "6d7b6227e9ff23af", "b6af4172055b5905", "bc094767f05c381c", "cb9ac2ac4e61782d", "fc64cc78bf25caef"]}
  - {<<: [*driver, *sign], id: "builtin/sign_of_minus_zero/*", output_digest: ["1cc5e4ff1fc08696"]}
