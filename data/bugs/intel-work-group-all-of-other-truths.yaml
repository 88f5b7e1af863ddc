sentence: work_group_all gives 0 for predicates such as 2, which are true but not 1
impact: wrong_results
clause: OpenCL C, Work-group Collective Functions
family: intel_cpu
seen_on: ["2026.2"]
check: work_group/other_truths/plain/default
signatures:
  - {checks: [work_group/other_truths/*], most_wrong: 248, expected: ^work_group_all of true values}
