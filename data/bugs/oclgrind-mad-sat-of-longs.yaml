sentence: mad_sat of longs saturates without need, or wraps
impact: wrong_results
clause: OpenCL C, Integer Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/mad_sat/lanes=1/type=i64/plain/default
calls:
  - {functions: [mad_sat], types: [i64], most_wrong: 220}
construct: {source: '(?s)\blong\d*\b.*\bmad_sat\s*\('}
evidence:
  - {actual: ^-9223372036854775808$}
signatures:
  - {checks: [generated/*/seed=2266/*], most_wrong: 8}
shrunk_programs:
  - {has: [fail, mad_sat, long]}
