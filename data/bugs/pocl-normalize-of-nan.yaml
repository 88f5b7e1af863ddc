sentence: normalize of a scalar NaN is 0
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/normalize_of_nan/plain/default
calls:
  - {functions: [normalize], lanes: [1], x: [nan], got: [zero]}
construct: {source: '\bnormalize\s*\('}
