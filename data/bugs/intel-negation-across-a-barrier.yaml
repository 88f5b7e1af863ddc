sentence: a negated float vector or product that lives across a barrier gives wrong values, even with fusing off
impact: wrong_results
clause: OpenCL C, Unary Operators
family: intel_cpu
seen_on: ["2026.2"]
check: custom/negation_across_a_barrier/custom/default
varies: true
signatures:
  - {checks: [custom/negation_across_a_barrier/*], most_wrong: 16}
  - {checks: [generated/*/seed=3647/*], most_wrong: 1}
shrunk_programs:
  - {has: [fail, barrier, float product, negation, strict math]}
  - {has: [fail, barrier, float, negation, vector]}
