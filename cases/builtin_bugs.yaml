format: 1
about: The smallest calls that have shown a bug in some driver's built-in functions. docs/drivers.md says whose.
anchors:
  call: &call {op: builtin, tier: full, math: [default], constant_output: true}
cases:
  - <<: *call
    name: abs_of_a_constant
    math: [strict]
    params: {function: abs, type: i32, values: [[-2147483648]], known: all}
  - <<: *call
    name: add_sat_of_constants
    math: [strict]
    params: {function: add_sat, type: i32, values: [[-2147483648, -513]], known: all}
  - <<: *call
    name: add_sat_of_longs
    params: {function: add_sat, type: i64, values: [[-9223372036854775808, -9223372036854775808]]}
  - <<: *call
    name: adding_a_constant_zero
    math: [strict]
    params: {function: add, type: f32, values: [[-0.0, 0.0]], known: last}
  - <<: *call
    name: bitselect_of_floats
    params: {function: bitselect, type: f32, values: [[1.375582e-31, -5.5340834e16, -3.2384817e-11]]}
  - <<: *call
    name: cos_of_a_huge_double
    params: {function: cos, type: f64, values: [[-5.319372648326541e255]]}
  - <<: *call
    name: dot_of_halves
    params: {function: dot, type: f16, values: [[2, 3]]}
  - <<: *call
    name: erfc_near_eight
    params: {function: erfc, type: f32, values: [[7.9907994]]}
  - <<: *call
    name: exp_near_overflow
    params: {function: exp, type: f64, values: [[709.7827128933837]]}
  - <<: *call
    name: exp_of_a_constant_nan
    math: [strict]
    params: {function: exp, type: f32, values: [[nan]], known: all}
  - <<: *call
    name: fma_of_zeros
    params: {function: fma, type: f32, values: [[0.0, -0.0, 0.0]]}
  - <<: *call
    name: fmod_of_eight_doubles
    params: {function: fmod, type: f64, lanes: 8, values: [[[1.0e308, 1, 1.0e-310, 3, 4, 5, 6, 7], [1.0e-300, 1.0e-310, 5.0e-324, 3, 3, 3, 3, 3]]]}
  - <<: *call
    name: fract_of_minus_zero
    params: {function: fract, type: f32, values: [[-0.0]]}
  - <<: *call
    name: gamma_sign_of_minus_a_half
    params: {function: lgamma_r_sign, type: f32, values: [[-0.5]]}
  - <<: *call
    name: gamma_sign_of_zero
    params: {function: lgamma_r_sign, type: f32, values: [[0.0]]}
  - <<: *call
    name: isnormal_of_a_denormal
    params: {function: isnormal, type: f32, values: [[1e-45]]}
  - <<: *call
    name: ldexp_by_a_scalar
    params: {function: ldexp_with_scalar, type: f32, lanes: 2, values: [[[1, 1], -62]]}
  - <<: *call
    name: ldexp_to_a_denormal
    params: {function: ldexp, type: f32, lanes: 3, values: [[[0.10286014, 0.0, 1.5821964e-24], [-129, 2147483646, -56]]]}
  - <<: *call
    name: length_of_small_halves
    params: {function: length, type: f16, lanes: 4, values: [[[-0.005443573, -0.006462097, -0.041809082, 0.04559326]]]}
  - <<: *call
    name: mad_sat_of_longs
    params: {function: mad_sat, type: i64, values: [[0, -101413274, -68]]}
  - <<: *call
    name: mad_sat_that_overflows
    params: {function: mad_sat, type: i64, values: [[-2, 6563387052572803072, 1]]}
  - <<: *call
    name: nan_to_int
    params: {function: convert_int_sat, type: f32, values: [[nan]]}
  - <<: *call
    name: nan_to_long
    params: {function: convert_long_sat, type: f32, values: [[nan]]}
  - <<: *call
    name: nan_to_uint
    params: {function: convert_uint_sat, type: f32, values: [[nan]]}
  - <<: *call
    name: normalize_of_nan
    params: {function: normalize, type: f32, values: [[nan]]}
  - <<: *call
    name: normalize_of_zeros
    params: {function: normalize, type: f32, lanes: 2, values: [[[0.0, -0.0]]]}
  - <<: *call
    name: pow_of_eight_doubles
    params: {function: pow, type: f64, lanes: 8, values: [[[5.0e-324, 1, 2, 3, 4, 5, 6, 7], [0.45, 2, 2, 2, 2, 2, 2, 2]]]}
  - <<: *call
    name: quotient_of_seven_bits
    params: {function: remquo_quotient, type: f32, values: [[100, 1]]}
  - <<: *call
    name: rootn_near_the_denormals
    params: {function: rootn, type: f32, values: [[1.3787472e-38, 1]]}
  - <<: *call
    name: rounding_down_to_char
    params: {function: convert_char_rtn, type: f32, values: [[-0.5]]}
  - <<: *call
    name: shuffle_of_doubles
    params: {function: shuffle_from_4, type: f64, lanes: 4, values: [[[4.577364649306307e110, -1.7976931348623157e308, -4.686379504899472e-77, 9.017883166825759e24], [5896886014968187843, 1230, 18446744073709551614, 2097151]]]}
  - <<: *call
    name: sign_of_minus_zero
    params: {function: sign, type: f32, values: [[-0.0]]}
  - <<: *call
    name: sin_beside_a_large_lane
    params: {function: sin, type: f32, lanes: 2, values: [[[-3.4028235e38, 1e-45]]]}
  - <<: *call
    name: sinpi_of_one
    params: {function: sinpi, type: f32, values: [[1.0]]}
  - <<: *call
    name: step_of_nan
    params: {function: step, type: f32, lanes: 4, values: [[[nan, 0, 1, 2], [0.5, 0.5, 0.5, 0.5]]]}
  - <<: *call
    name: tanh_of_infinity
    params: {function: tanh, type: f32, values: [[inf]]}
  - <<: *call
    name: tanpi_of_minus_zero
    params: {function: tanpi, type: f32, values: [[-0.0]]}
  - <<: *call
    name: tgamma_of_minus_zero
    params: {function: tgamma, type: f32, values: [[-0.0]]}
