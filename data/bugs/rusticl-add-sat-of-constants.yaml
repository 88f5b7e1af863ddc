sentence: add_sat of two constants wraps
impact: rare_inputs
clause: OpenCL C, Integer Functions
family: rusticl
seen_on: ["22.3"]
check: builtin/add_sat_of_constants/plain/strict
calls:
  - {functions: [add_sat], types: [i32], constants: true, expected: [huge]}
construct: {source: '\badd_sat\s*\('}
