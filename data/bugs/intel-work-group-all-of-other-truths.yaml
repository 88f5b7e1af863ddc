sentence: work_group_all gives 0 for predicates such as 2, which are true but not 1
impact: wrong_results
clause: OpenCL C, Work-group Collective Functions
family: intel_cpu
seen_on: ["2026.2"]
check: work_group/shapes/shape=one/plain/default
signatures:
  - checks: [work_group/functions/*]
    output_digests: ["9e38900c1fdb4d03", "c91b9755cedc5444", "d87d73f8745769c4", "95dcc97fc3cb7146", "0f198a9a407245c7", "6d7bf8f4a13ba026"]
  - checks: [work_group/shapes/*]
    output_digests: ["b0ad7a4473395ef8", "9205bd61abe8ff36", "d91c68c5a93150f7", "4f86b409a7b35da9"]
  - checks: [work_group/smaller_last_groups/*]
    output_digests: ["6964575cc871b43c", "f82ff378405a932e"]
