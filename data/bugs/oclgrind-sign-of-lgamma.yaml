sentence: lgamma_r stores the sign 1 where the gamma function of a negative argument underflows
impact: wrong_results
clause: OpenCL C, Math Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/lgamma_r_sign/lanes=1/type=f32/plain/default
calls:
  - {functions: [lgamma_r_sign*], negative: true, x_between: [170, 1.0e+16], most_error: 2}
construct: {source: '\blgamma_r\s*\('}
