sentence: rootn gives 0 for a result just above the denormals
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
family: rusticl
seen_on: ["22.3"]
check: builtin/rootn_near_the_denormals/plain/default
calls:
  - {functions: [rootn], types: [f32], expected: [tiny], got: [zero], most_error: 2.4e-38}
construct: {source: '\brootn\s*\('}
