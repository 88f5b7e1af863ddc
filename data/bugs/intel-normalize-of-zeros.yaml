sentence: normalize gives NaN for a vector of zeros, and for several infinite lanes
impact: wrong_results
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/normalize_of_zeros/plain/default
calls:
  - {functions: [normalize], types: [f32], lanes: [2, 3, 4], x: [zero], got: [nan]}
  - {functions: [normalize], types: [f32, f64], lanes: [2, 3, 4], x: [infinite], expected: [ordinary], got: [nan]}
construct: {source: '\bnormalize\s*\('}
evidence:
  - {expected: '^-?0\.0$', actual: ^NaN}
