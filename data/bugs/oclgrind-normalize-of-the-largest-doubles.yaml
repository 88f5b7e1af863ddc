sentence: normalize of the largest doubles is NaN
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: oclgrind
seen_on: ["21.10"]
check: builtin/normalize/lanes=2/type=f64/plain/default
calls:
  - {functions: [normalize], types: [f64], x: [huge], x_between: [1.0e+308, 1.7976931348623157e+308], got: [nan]}
construct: {source: '\bnormalize\s*\('}
