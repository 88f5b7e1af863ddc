sentence: add_sat and sub_sat wrap for LONG_MIN
impact: rare_inputs
clause: OpenCL C, Integer Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/add_sat_of_longs/plain/default
calls:
  - {functions: [add_sat, sub_sat], types: [i64], y: [huge], expected: [huge], most_wrong: 2}
construct: {source: '(?s)\blong\d*\b.*\b(add|sub)_sat\s*\('}
