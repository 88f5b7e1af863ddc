sentence: normalize gives numbers for NaN and wrong lanes for Inf, and loses the sign of -0
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: rusticl
seen_on: ["22.3"]
check: builtin/normalize_of_nan/plain/default
calls:
  - {functions: [normalize], x: [nan], got: [zero, ordinary]}
  - {functions: [normalize], x: [infinite], got: [zero, ordinary, nan]}
  - {functions: [normalize], x: [zero], deviations: [zero_sign]}
construct: {source: '\bnormalize\s*\('}
