sentence: zeros from fma, nextafter, remainder and remquo have the wrong sign
impact: rare_inputs
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: rusticl
seen_on: ["22.3"]
check: builtin/fma_of_zeros/plain/default
calls:
  - {functions: [fma, nextafter, remainder, remquo], deviations: [zero_sign]}
construct: {source: '\b(fma|nextafter|remainder|remquo)\s*\('}
