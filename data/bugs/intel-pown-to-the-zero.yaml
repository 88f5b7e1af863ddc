sentence: without AVX-512, pown(x, 0) is 1.0000001
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/pown/lanes=1/type=f32/plain/default
calls:
  - {functions: [pown], types: [f32], y: [zero], most_ulps: 1}
construct: {source: '\bpown\s*\('}
evidence:
  - {expected: '^1\.0$', actual: '^1\.0000001$'}
