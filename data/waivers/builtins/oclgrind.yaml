format: 1
about: Bugs of this driver in built-in functions. docs/drivers.md has the evidence.
anchors:
  driver: &driver {device: Oclgrind, driver_version: "Oclgrind 21.10"}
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
  long_sat: &long_sat
    status: fail
    kind: values
    reason: Oclgrind's add_sat and sub_sat wrap for LONG_MIN.
  bitselect: &bitselect
    status: fail
    kind: values
    reason: Oclgrind's bitselect of floats selects the bits of doubles.
  host_math: &host_math
    status: fail
    kind: values
    reason: Oclgrind's cbrt, cos and tan of some doubles are beyond their bounds.
  scalar_argument: &scalar_argument
    status: fail
    kind: values
    # The other lanes are garbage, which changes from run to run.
    message: "*values differ*"
    reason: Oclgrind reads a scalar argument of min, max, clamp and ldexp as if it were a vector.
  rounding: &rounding
    status: fail
    kind: values
    reason: Without _sat, Oclgrind ignores the rounding mode of a conversion to an integer.
  pi_product: &pi_product
    status: fail
    kind: values
    reason: Oclgrind's sinpi, cospi and tanpi multiply by a rounded pi.
  isnormal: &isnormal
    status: fail
    kind: values
    reason: Oclgrind takes a denormal float for normal.
  quotient: &quotient
    status: fail
    kind: values
    reason: Oclgrind's remquo stores 3 bits of the quotient, not 7.
waivers:
  - {<<: [*driver, *fract_zero], id: "builtin/fract-folded/*", output_digest: ["9016b07f0650284f"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract/*", output_digest: ["00fdc70f3e3e6a07", "0c7aba0f3a731097", "5fc81be44e705819", "858c86a5c97926a9", "929721792c59276a", "bda9e750af9f8f2f", "ef7aebe22043d8a3", "f935c397d1670fd1"]}
  - {<<: [*driver, *fract_zero], id: "builtin/fract_of_minus_zero/*", output_digest: ["4e157574d892017b"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/gamma_sign_of_zero/*", output_digest: ["4c29293f48dd7205"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign-folded/*", output_digest: ["94c164eccb8c2d75"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign/*", output_digest: ["562e59277d17ba84", "5b02030e59575694", "7fb4aaed08d96564", "8fb3ff8249815968", "a2dec6e2a78d86d3", "b207a77e87eb8f0a", "be2a6f550d1133f3", "ca47d439817fb1cb"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_global/*", output_digest: ["8e477f6e1917f6dd", "8e6d705014a9646a"]}
  - {<<: [*driver, *gamma_sign], id: "builtin/lgamma_r_sign_local/*", output_digest: ["34049cc7a4ad3bed", "fca95227d2df1295"]}
  - {<<: [*driver, *normalize], id: "builtin/normalize/*", output_digest: ["73e33202b9934e88"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat/*", output_digest: ["ac0c97f0217db36f", "ac3ea78806881fe5", "e3c8419ffc3aaa6f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rte/*", output_digest: ["00f720680a2cb54f", "23aa901b7320ca53", "6c2cf379641cdf10"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtn/*", output_digest: ["28bed4c02ac62910", "c4982d3255528765", "eed889dbe4b19b6c"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtp/*", output_digest: ["29e6efb20f67c77e", "645a8a9582c780bb", "f215ba65816cb8bf"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_char_sat_rtz/*", output_digest: ["254e8ae7300abbe5", "459d7a48dde9c843", "d83b126dd67f24a1"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat/*", output_digest: ["6d9815863dd903dc", "9a3fb6eca4d7b7cd", "d856d01e7672b6e7"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rte/*", output_digest: ["8031de70af990445", "8c391c92f47ab8bb", "afcf45ccc1119c01"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtn/*", output_digest: ["44048ef2a002862f", "443551c4b2f350c4", "66e2894c0495bdf9"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtp/*", output_digest: ["08fb06b0eb7a2f7c", "77b8ed7fe67d907f", "afe15e3006068dda"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_int_sat_rtz/*", output_digest: ["199379bbaae78a4d", "afdda0cc3e9b420c", "bab7a5c5901effb5"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat/*", output_digest: ["89d31a8f956c5bcc", "aaedd24f3331a452", "f10dd8e23aff837b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rte/*", output_digest: ["1aafd8bade3bca41", "87dddf2e2fd936d7", "e8454ac0826ef8bd"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtn/*", output_digest: ["72b4450e0f7a7753", "9106ddd4d4c5b411", "a9d843c11865dd73"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtp/*", output_digest: ["3944ca5a5cd75f46", "610d97d2f24314b3", "9709153937d9af79"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_long_sat_rtz/*", output_digest: ["45c009571a4e6ccc", "f0303a51af8d225b", "fdee66b4aa557cd3"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat/*", output_digest: ["9b1412e52ab5b02e", "a54ab8fae0df234f", "f6f0fba313f9533f"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rte/*", output_digest: ["2bdb3ae97ee7cd6c", "418ab1848b997645", "bd7f84c6ad933381"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtn/*", output_digest: ["46920fec0d5629d1", "4d557aa815244f28", "d6f8de428910e05b"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtp/*", output_digest: ["6d37dc0bfd2fc365", "7a5f89c4d30d9b81", "7ea9f6a24bd49baa"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/convert_short_sat_rtz/*", output_digest: ["9e978948bb69c925", "cee6690d3a467ef6", "f4514cfb870cbc18"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_int/*", output_digest: ["9a35500bbd0d1cb4"]}
  - {<<: [*driver, *nan_to_integer], id: "builtin/nan_to_long/*", output_digest: ["91762ab6e4c006d3"]}
  - {<<: [*driver, *mad_sat], id: "builtin/mad_sat/*", output_digest: ["af719394955327ce", "e4260694df63db42"]}
  - {<<: [*driver, *sign], id: "builtin/sign-folded/*", output_digest: ["ad8928639f0cd09c"]}
  - {<<: [*driver, *sign], id: "builtin/sign/*", output_digest: ["2e78e6b82e9cc14a", "458e504a9916c892", "61b54813757f1a4e", "6bcbfe53d1f85f72", "81925b541e035d09", "b1bdedf8151207bf", "b479d7a7660ce37d", "df031385142cba67"]}
  - {<<: [*driver, *long_sat], id: "builtin/add_sat/*", output_digest: ["6c6d8b593023ee51", "de7c5636b8ca2df8"]}
  - {<<: [*driver, *long_sat], id: "builtin/add_sat_of_longs/*", output_digest: ["1adcff8335c21e6e"]}
  - {<<: [*driver, *long_sat], id: "builtin/sub_sat/*", output_digest: ["748ebfd1aaffd018", "b01fa0cc5ceafe50"]}
  - {<<: [*driver, *bitselect], id: "builtin/bitselect/*", output_digest: ["2c125b9fcbcf18ba", "308f73a585bfb3b3", "57c40fabd7c01860", "c48e3a6949ca5137", "e19132ac09df2bb6", "eff07daba0210ef9"]}
  - {<<: [*driver, *bitselect], id: "builtin/bitselect_of_floats/*", output_digest: ["af1704fc7126305e"]}
  - {<<: [*driver, *host_math], id: "builtin/cbrt/*", output_digest: ["63c9699a29c0d7b2", "b02628b618135408"]}
  - {<<: [*driver, *host_math], id: "builtin/cos/*", output_digest: ["6ee3a46456373680", "fb575292efec7532"]}
  - {<<: [*driver, *host_math], id: "builtin/cos_of_a_huge_double/*", output_digest: ["fe6be1136c43b1c2"]}
  - {<<: [*driver, *host_math], id: "builtin/sincos_cosine/*", output_digest: ["4b4f9d91fbb73abb", "d6c5f20f7889fdf8"]}
  - {<<: [*driver, *host_math], id: "builtin/tan/*", output_digest: ["6e7c6bd87937fca0", "b41bd4b84ef861f9"]}
  - {<<: [*driver, *scalar_argument], id: "builtin/clamp_of_integers_with_scalar/*"}
  - {<<: [*driver, *scalar_argument], id: "builtin/ldexp_by_a_scalar/*"}
  - {<<: [*driver, *scalar_argument], id: "builtin/ldexp_with_scalar/*"}
  - {<<: [*driver, *scalar_argument], id: "builtin/max_of_integers_with_scalar/*"}
  - {<<: [*driver, *scalar_argument], id: "builtin/min_of_integers_with_scalar/*"}
  - {<<: [*driver, *rounding], id: "builtin/convert_char_rtn/*", output_digest: ["7bcbd3c67ae0b3fc", "80ad03c072ca2135", "b9d95b69170e8f40"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_char_rtp/*", output_digest: ["00d070ed14ee06ff", "b6f8ff1c5135b4a1", "e1f24f00b07ea580"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_int_rtn/*", output_digest: ["4bfaf985b8677bfc", "bdb6fd118512ff20", "dbf7815a946148d9"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_int_rtp/*", output_digest: ["6744ece89a6a4ec3", "76b3dce329320194", "a6b086fa3a614707"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_long_rtn/*", output_digest: ["5b05bd5e817d07b3", "972ad7fd34e5943b", "cb6013cb7d67a633"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_long_rtp/*", output_digest: ["8e61d7a75cd1ba1f", "ce6534c31fc8a777", "d65f0ee29c457d7c"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_short_rtn/*", output_digest: ["30fbca0cac8e40fc", "3e18b1dbf6886039", "a2741245c32372d5"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_short_rtp/*", output_digest: ["c23dfc8e708b3ff7", "c3bc09cf732ee9f8", "e8a4a4c97264ff84"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_uchar_rtp/*", output_digest: ["21f3f58bd43502ed", "63eee7b2be9d8e82", "869b08322fc8ae76"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_uint_rtp/*", output_digest: ["179cd7129c84145b", "b1f7806fc193e6ea", "d9f548249abff11c"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_ulong_rtp/*", output_digest: ["0037737fbe5e626a", "17c8ae3aed4859e2", "bc8e171b731cc35e"]}
  - {<<: [*driver, *rounding], id: "builtin/convert_ushort_rtp/*", output_digest: ["5f364680367b5c55", "72d6c29a950946fd", "e2bfd2612c87f026"]}
  - {<<: [*driver, *rounding], id: "builtin/rounding_down_to_char/*", output_digest: ["b62bfba363433925"]}
  - {<<: [*driver, *pi_product], id: "builtin/cospi/*", output_digest: ["0b694150511d2b7a", "27d55365c5ba83b6", "4b6647f7e6f2602d", "4fc3b5a7bc386a77", "5d0c4d1c26a30723", "7b6792a8ea63ad7f", "aa4cac603b250c46", "e079490ad451f40a"]}
  - {<<: [*driver, *pi_product], id: "builtin/sinpi-folded/*", output_digest: ["070e3cc87e6f66d7"]}
  - {<<: [*driver, *pi_product], id: "builtin/sinpi/*", output_digest: ["6d90115f812f450a", "7687c54d81b4caea", "921151fde725f12a", "999d492db160a0cb", "ae0b4bf13907048d", "bc52ae4bbfe5c091", "c7547ba5f2098db1", "dcd5b1fbb328c13a"]}
  - {<<: [*driver, *pi_product], id: "builtin/sinpi_of_one/*", output_digest: ["3e45ca9dff37c525"]}
  - {<<: [*driver, *pi_product], id: "builtin/tanpi-folded/*", output_digest: ["524c1a2a9fa3b97c"]}
  - {<<: [*driver, *pi_product], id: "builtin/tanpi/*", output_digest: ["106c62c4c77ca3dd", "545718fbca487877", "7a08a83f0d55cea3", "817f369fd895052b", "be2e4d764b26add5", "c8ef28fcde410093", "f0f11e95ebd0586d", "f4a179230b114fa6"]}
  - {<<: [*driver, *isnormal], id: "builtin/isnormal/*", output_digest: ["1fd1bc07c1c6a88f", "53ab2766d65f1177", "6305d36efe58c5cf", "d14750de3f203d5f", "f0aac5549ca56733", "f45d59c9f42ed687"]}
  - {<<: [*driver, *isnormal], id: "builtin/isnormal_of_a_denormal/*", output_digest: ["c02aaaaf60b73144"]}
  - {<<: [*driver, *quotient], id: "builtin/quotient_of_seven_bits/*", output_digest: ["df77fe71a116dce2"]}
  - {<<: [*driver, *quotient], id: "builtin/remquo_quotient-folded/*", output_digest: ["b91b850197f85c43"]}
  - {<<: [*driver, *quotient], id: "builtin/remquo_quotient-last-known/*", output_digest: ["5871b88e9068c166"]}
  - {<<: [*driver, *quotient], id: "builtin/remquo_quotient/*", output_digest: ["0616459defc32909", "108d59b3fa36fe6a", "386e9e2f8f685b35", "5a280b7e11638f43", "66108d1a2eda4366", "6bfb5bdf8c44b684", "9aa5926075e4f228", "e2537265dd7f9237"]}
  - {<<: [*driver, *quotient], id: "builtin/remquo_quotient_global/*", output_digest: ["17399bdf15471e4f", "d1c467a00162aed2"]}
  - {<<: [*driver, *quotient], id: "builtin/remquo_quotient_local/*", output_digest: ["02da623050beeffb", "3c79ea9ad4a161f8"]}
