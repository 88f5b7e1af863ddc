sentence: with AVX512-FP16, expm1 of the half -0 is +0
impact: rare_inputs
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: intel_cpu
seen_on: ["2026.2"]
check: builtin/expm1/lanes=1/type=f16/plain/default
calls:
  - {functions: [expm1], types: [f16], x: [zero], negative: true, deviations: [zero_sign]}
construct: {source: '\bexpm1\s*\('}
