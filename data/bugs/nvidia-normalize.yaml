sentence: normalize gives 1 for a scalar NaN and NaN for several infinite lanes, loses the sign of -0, and errs for denormals
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: nvidia
seen_on: ["580"]
check: builtin/normalize_of_nan/plain/default
calls:
  - {functions: [normalize], lanes: [1], x: [nan], got: [ordinary]}
  - {functions: [normalize], x: [zero], deviations: [zero_sign]}
  - {functions: [normalize], x: [infinite], expected: [ordinary], got: [nan]}
  - {functions: [normalize], types: [f32], x_between: [0, 1.2e-38], most_error: 0.3}
  - {functions: [normalize], types: [f64], x_between: [0, 2.3e-308], most_error: 0.3}
construct: {source: '\bnormalize\s*\('}
