sentence: without AVX-512, half_exp2(0) is 0.99993
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/half_exp2/lanes=1/type=f32/plain/default
calls:
  - {functions: [half_exp2], x: [zero], most_error: 7.3e-5}
construct: {source: '\bhalf_exp2\s*\('}
evidence:
  - {expected: '^1\.0$', actual: '^0\.99992806$'}
