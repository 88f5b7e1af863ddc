sentence: under relaxed math, fdim of a value that follows the id along y gives 0 in a group of one column
impact: wrong_results
clause: OpenCL C, Math Functions
family: intel_cpu
seen_on: ["2026.2"]
check: custom/fdim_in_a_column/custom/relaxed
signatures:
  - {checks: [custom/fdim_in_a_column/*], actual: '^100\.0$', most_wrong: 14}
shrunk_programs:
  - {has: [fail, fdim, relaxed math]}
