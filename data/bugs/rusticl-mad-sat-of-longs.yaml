sentence: mad_sat of longs saturates without need, or wraps
impact: wrong_results
clause: OpenCL C, Integer Functions
family: rusticl
seen_on: ["22.3"]
check: builtin/mad_sat_of_longs/plain/default
calls:
  - {functions: [mad_sat], types: [i64], most_wrong: 90}
construct: {source: '(?s)\blong\d*\b.*\bmad_sat\s*\('}
evidence:
  - {actual: ^-9223372036854775808$}
signatures:
  - {checks: [generated/*/seed=2266/*], most_wrong: 10}
shrunk_programs:
  - {has: [fail, mad_sat, long]}
