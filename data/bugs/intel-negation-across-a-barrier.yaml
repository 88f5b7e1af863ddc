sentence: a negated float product that lives across a barrier gives wrong values, even with fusing off
impact: wrong_results
clause: OpenCL C, Unary Operators
family: intel_cpu
seen_on: ["2026.2"]
check: generated/v1_quick_strict/seed=3647/plain/strict
varies: true
signatures:
  - {checks: [generated/*/seed=3647/*], most_wrong: 1}
shrunk_programs:
  - {has: [fail, barrier, float product, negation, strict math]}
