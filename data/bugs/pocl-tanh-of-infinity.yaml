sentence: tanh of an infinite f32 is 1 ulp short of 1
impact: rare_inputs
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/tanh_of_infinity/plain/default
calls:
  - {functions: [tanh], types: [f32], x: [infinite], most_ulps: 1}
construct: {source: '\btanh\s*\('}
evidence:
  - {expected: '^-?1\.0$', actual: '^-?0\.99999994$'}
