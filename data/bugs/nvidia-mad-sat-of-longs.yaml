sentence: mad_sat of longs wraps for some sums that overflow
impact: rare_inputs
clause: OpenCL C, Integer Functions
family: nvidia
seen_on: ["580"]
check: builtin/mad_sat_that_overflows/plain/default
calls:
  - {functions: [mad_sat], types: [i64], expected: [huge], most_wrong: 82}
construct: {source: '(?s)\blong\d*\b.*\bmad_sat\s*\('}
