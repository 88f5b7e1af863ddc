sentence: a true comparison of longs that is added to a long counts as 0
impact: wrong_results
clause: OpenCL C, Relational Operators
family: rusticl
seen_on: ["22.3"]
check: custom/comparison_of_longs_as_a_number/custom/default
signatures:
  - {checks: [custom/comparison_of_longs_as_a_number/*], most_wrong: 12}
  - {checks: [generated/*/seed=2461/*], most_wrong: 11}
shrunk_programs:
  - {has: [fail, long, comparison], lacks: [mad_sat, loop, struct]}
