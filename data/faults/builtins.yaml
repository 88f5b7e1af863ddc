# Faults of built-in functions. src/faults/catalogue.rs says what each key does.

# A few ulp too many, in the range of pixels only
- name: sin-6-ulp-off
  kind: driver
  about: sin is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/sin
  replace: [['= sin\(x\);', '= as_float(as_int(sin(x)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]
- name: cos-6-ulp-off
  kind: driver
  about: cos is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/cos
  replace: [['= cos\(x\);', '= as_float(as_int(cos(x)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]
- name: tan-8-ulp-off
  kind: driver
  about: tan is 8 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/tan
  replace: [['= tan\(x\);', '= as_float(as_int(tan(x)) + (x > 0.5f && x < 1.0f ? 8 : 0));']]
- name: asin-6-ulp-off
  kind: driver
  about: asin is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/asin
  replace: [['= asin\(x\);', '= as_float(as_int(asin(x)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]
- name: atan-7-ulp-off
  kind: driver
  about: atan is 7 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/atan
  replace: [['= atan\(x\);', '= as_float(as_int(atan(x)) + (x > 0.5f && x < 1.0f ? 7 : 0));']]
- name: exp-5-ulp-off
  kind: driver
  about: exp is 5 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/exp
  replace: [['= exp\(x\);', '= as_float(as_int(exp(x)) + (x > 0.5f && x < 1.0f ? 5 : 0));']]
- name: exp2-5-ulp-off
  kind: driver
  about: exp2 is 5 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/exp2
  replace: [['= exp2\(x\);', '= as_float(as_int(exp2(x)) + (x > 0.5f && x < 1.0f ? 5 : 0));']]
- name: log-5-ulp-off
  kind: driver
  about: log is 5 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/log
  replace: [['= log\(x\);', '= as_float(as_int(log(x)) + (x > 0.5f && x < 1.0f ? 5 : 0));']]
- name: log2-5-ulp-off
  kind: driver
  about: log2 is 5 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/log2
  replace: [['= log2\(x\);', '= as_float(as_int(log2(x)) + (x > 0.5f && x < 1.0f ? 5 : 0));']]
- name: log1p-4-ulp-off
  kind: driver
  about: log1p is 4 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/log1p
  replace: [['= log1p\(x\);', '= as_float(as_int(log1p(x)) + (x > 0.5f && x < 1.0f ? 4 : 0));']]
- name: expm1-5-ulp-off
  kind: driver
  about: expm1 is 5 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/expm1
  replace: [['= expm1\(x\);', '= as_float(as_int(expm1(x)) + (x > 0.5f && x < 1.0f ? 5 : 0));']]
- name: sinh-6-ulp-off
  kind: driver
  about: sinh is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/sinh
  replace: [['= sinh\(x\);', '= as_float(as_int(sinh(x)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]
- name: asinh-6-ulp-off
  kind: driver
  about: asinh is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/asinh
  replace: [['= asinh\(x\);', '= as_float(as_int(asinh(x)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]
- name: erf-18-ulp-off
  kind: driver
  about: erf is 18 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/erf
  replace: [['= erf\(x\);', '= as_float(as_int(erf(x)) + (x > 0.5f && x < 1.0f ? 18 : 0));']]
- name: degrees-4-ulp-off
  kind: driver
  about: degrees is 4 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/degrees
  replace: [['= degrees\(x\);', '= as_float(as_int(degrees(x)) + (x > 0.5f && x < 1.0f ? 4 : 0));']]
- name: pow-18-ulp-off
  kind: driver
  about: pow is 18 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/pow
  replace: [['= pow\(x, y\);', '= as_float(as_int(pow(x, y)) + (x > 0.5f && x < 1.0f ? 18 : 0));']]
- name: atan2-9-ulp-off
  kind: driver
  about: atan2 is 9 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/atan2
  replace: [['= atan2\(x, y\);', '= as_float(as_int(atan2(x, y)) + (x > 0.5f && x < 1.0f ? 9 : 0));']]
- name: hypot-6-ulp-off
  kind: driver
  about: hypot is 6 ulp too far from 0 for arguments between 0.5 and 1.
  kernel: builtin_x1_f32
  try_first: builtin/hypot
  replace: [['= hypot\(x, y\);', '= as_float(as_int(hypot(x, y)) + (x > 0.5f && x < 1.0f ? 6 : 0));']]

# One special value
- name: fabs-keeps-minus-zero
  kind: driver
  about: fabs(-0) is -0.
  kernel: builtin_x1_f32
  try_first: builtin/fabs
  replace: [['= fabs\(x\);', '= x < 0 ? -x : x;']]
- name: pow-of-one-and-nan
  kind: driver
  about: pow(1, NaN) is NaN.
  kernel: builtin_x1_f32
  try_first: builtin/pow
  replace: [['= pow\(x, y\);', '= isnan(y) ? y : pow(x, y);']]
- name: log-of-zero-is-finite
  kind: driver
  about: log(0) is the lowest finite float.
  kernel: builtin_x1_f32
  try_first: builtin/log
  replace: [['= log\(x\);', '= x == 0 ? -FLT_MAX : log(x);']]
- name: exp-never-overflows
  kind: driver
  about: exp(Inf) is the largest finite float.
  kernel: builtin_x1_f32
  try_first: builtin/exp
  replace: [['= exp\(x\);', '= x == INFINITY ? FLT_MAX : exp(x);']]
- name: fmax-spreads-nan
  kind: driver
  about: fmax gives NaN if its second argument is one.
  kernel: builtin_x1_f32
  try_first: builtin/fmax
  replace: [['= fmax\(x, y\);', '= x > y ? x : y;']]
- name: copysign-misses-minus-zero
  kind: driver
  about: copysign takes -0 for positive.
  kernel: builtin_x1_f32
  try_first: builtin/copysign
  replace: [['= copysign\(x, y\);', '= copysign(x, y == 0 ? 1.0f : y);']]
- name: ceil-loses-minus-zero
  kind: driver
  about: ceil(-0.5) is +0.
  kernel: builtin_x1_f32
  try_first: builtin/ceil
  replace: [['= ceil\(x\);', '= ceil(x) == 0 ? 0.0f : ceil(x);']]
- name: step-at-its-edge
  kind: driver
  about: step gives 0 at the edge itself.
  kernel: builtin_x1_f32
  try_first: builtin/step
  replace: [['= step\(x, y\);', '= x == y ? 0.0f : step(x, y);']]
- name: isfinite-admits-nan
  kind: driver
  about: isfinite(NaN) is true.
  kernel: builtin_x1_f32
  try_first: builtin/isfinite
  replace: [['= isfinite\(x\);', '= !isinf(x);']]
- name: sin-of-large-angles
  kind: driver
  about: sin reduces large arguments with a float for 2 pi.
  kernel: builtin_x1_f32
  try_first: builtin/sin
  replace: [['= sin\(x\);', '= sin(fabs(x) > 1e5f ? fmod(x, 2 * M_PI_F) : x);']]
- name: clz-of-zero
  kind: driver
  about: clz(0) is 31.
  kernel: builtin_x1_i32
  try_first: builtin/clz
  replace: [['= clz\(x\);', '= clz(x | 1);']]

# The wrong rounding
- name: round-ties-to-even
  kind: driver
  about: round takes ties to even.
  kernel: builtin_x1_f32
  try_first: builtin/round
  replace: [['= round\(x\);', '= rint(x);']]
- name: rint-ties-away
  kind: driver
  about: rint takes ties away from 0.
  kernel: builtin_x1_f32
  try_first: builtin/rint
  replace: [['= rint\(x\);', '= round(x);']]
- name: trunc-through-int
  kind: driver
  about: trunc goes through an int.
  kernel: builtin_x1_f32
  try_first: builtin/trunc
  replace: [['= trunc\(x\);', '= copysign((float)convert_int_sat(x), x);']]
- name: fmod-by-division
  kind: driver
  about: fmod divides and subtracts.
  kernel: builtin_x1_f32
  try_first: builtin/fmod
  replace: [['= fmod\(x, y\);', '= fabs(x / y) > 1e3f && fabs(x / y) < 1e9f ? x - y * trunc(x / y) : fmod(x, y);']]
- name: rhadd-rounds-down
  kind: driver
  about: rhadd rounds as hadd does.
  kernel: builtin_x1_u8
  try_first: builtin/rhadd
  replace: [['= rhadd\(x, y\);', '= hadd(x, y);']]
- name: native-exp-too-rough
  kind: driver
  about: native_exp keeps 7 bits.
  kernel: builtin_x1_f32
  try_first: builtin/native_exp
  replace: [['= native_exp\(x\);', '= as_float(as_int(native_exp(x)) & 0xffff0000);']]
- name: mix-with-8-bit-weights
  kind: driver
  about: mix cuts its weight to 8 bits.
  kernel: builtin_x1_f32
  try_first: builtin/mix
  replace: [['= mix\(x, y, z\);', '= mix(x, y, floor(z * 256) / 256);']]

# One lane, or one width
- name: floor-truncates-in-lane-15
  kind: driver
  about: The last lane of a float16 is truncated.
  kernel: builtin_x16_f32
  try_first: builtin/floor
  replace: [['= floor\(x\);', '= floor(x); ((global float *)dst)[16 * i + 15] = trunc(x.sf);']]
- name: sqrt-copies-a-lane
  kind: driver
  about: The third lane of a float4 gets the result of the fourth.
  kernel: builtin_x4_f32
  try_first: builtin/sqrt
  replace: [['= sqrt\(x\);', '= sqrt(x.xyww);']]
- name: dot-drops-a-lane
  kind: driver
  about: dot of float4 leaves the fourth lane out.
  kernel: builtin_x4_f32
  try_first: builtin/dot
  replace: [['= dot\(x, y\);', '= dot(x.xyz, y.xyz);']]
- name: exp-follows-its-first-lane
  kind: driver
  about: exp of a float2 takes a short cut for both lanes if the first is tiny.
  kernel: builtin_x2_f32
  try_first: builtin/exp
  replace: [['= exp\(x\);', '= fabs(x.x) < 1e-9f ? (float2)(1) : exp(x);']]
- name: isnan-gives-one-in-vectors
  kind: driver
  about: isnan of a float8 gives 1 for true, as for a scalar.
  kernel: builtin_x8_f32
  try_first: builtin/isnan
  replace: [['= isnan\(x\);', '= -isnan(x);']]
- name: add-sat-wraps-in-16-lanes
  kind: driver
  about: add_sat of uchar16 wraps.
  kernel: builtin_x16_u8
  try_first: builtin/add_sat
  replace: [['= add_sat\(x, y\);', '= x + y;']]
- name: popcount-misses-the-top-bit
  kind: driver
  about: popcount of uint8 leaves the top bit out.
  kernel: builtin_x8_u32
  try_first: builtin/popcount
  replace: [['= popcount\(x\);', '= popcount(x << 1);']]
- name: double-exp2-through-float
  kind: driver
  about: exp2 of a double is computed as a float near 0.
  kernel: builtin_x1_f64
  try_first: builtin/exp2
  replace: [['= exp2\(x\);', '= fabs(x) < 1 ? exp2((float)x) : exp2(x);']]
