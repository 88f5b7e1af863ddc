sentence: erfc is past its 16 ulp near 8
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
family: rusticl
seen_on: ["22.3"]
check: builtin/erfc_near_eight/plain/default
calls:
  - {functions: [erfc], types: [f32], x_between: [7.9, 8], most_ulps: 64}
construct: {source: '\berfc\s*\('}
