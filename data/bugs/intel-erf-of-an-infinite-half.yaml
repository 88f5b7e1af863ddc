sentence: with AVX512-FP16, erf of an infinite half is 0.999, not 1
impact: rare_inputs
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: intel_cpu
seen_on: ["2026.2"]
check: builtin/erf/lanes=1/type=f16/plain/default
calls:
  - {functions: [erf], types: [f16], x: [infinite], most_error: 0.001}
construct: {source: '\berf\s*\('}
evidence:
  - {expected: '^-?1\.0$', actual: '^-?0\.99902344$'}
