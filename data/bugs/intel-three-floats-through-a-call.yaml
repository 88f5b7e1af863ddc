sentence: with AVX-512, a float3 comes back wrong from a function that is not inlined
impact: wrong_results
clause: C99, Function calls
family: intel_cpu
seen_on: ["2026.2"]
check: custom/three_floats_through_a_call/custom/default
varies: true
signatures:
  - {checks: [custom/three_floats_through_a_call/*], most_wrong: 12}
  - {checks: [generated/*/seed=3065/*], most_wrong: 240}
shrunk_programs:
  - {has: [fail, function not inlined, 3 lanes, float]}
