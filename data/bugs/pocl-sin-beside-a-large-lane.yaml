sentence: sin, cos and tan of a vector are far off in a small lane beside one of 2^23 or more
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
link: https://github.com/pocl/pocl/pull/2327
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/sin_beside_a_large_lane/plain/default
calls:
  - functions: [sin, cos, tan, sincos, sincos_cosine*, half_sin, half_cos, half_tan]
    types: [f32]
    x_between: [1.0e-45, 0.0079]
    largest_lane: 8388608
    most_error: 0.016
construct: {source: '(?s)\bfloat(2|3|4|8|16)\b.*\b(half_)?(sin|cos|tan|sincos)\s*\('}
