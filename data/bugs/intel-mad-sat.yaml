sentence: mad_sat of 32-bit and 64-bit integers saturates without need, or wraps
impact: wrong_results
clause: OpenCL C, Integer Functions
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/mad_sat_that_overflows/plain/default
calls:
  - {functions: [mad_sat], types: [i32], most_wrong: 190}
  - {functions: [mad_sat], types: [u32], most_wrong: 110}
  - {functions: [mad_sat], types: [i64], expected: [huge], most_wrong: 110}
construct: {source: '\bmad_sat\s*\('}
evidence:
  - {actual: '^(-2147483648|2147483647)$'}
signatures:
  - {checks: [generated/*/seed=2266/*], most_wrong: 2}
  - {checks: [generated/*/seed=4335/*], most_wrong: 6}
shrunk_programs:
  - {has: [fail, mad_sat]}
