sentence: cbrt, cos and tan of some doubles are a little past their bounds
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
family: oclgrind
seen_on: ["21.10"]
check: builtin/cos_of_a_huge_double/plain/default
calls:
  - {functions: [cbrt], types: [f64], most_ulps: 3, most_wrong: 30}
  - {functions: [cos, sincos_cosine*, tan], types: [f64], x_between: [5.3e+255, 5.4e+255], most_ulps: 14}
construct: {source: '(?s)\bdouble.*\b(cbrt|cos|sincos|tan)\s*\('}
