sentence: a vector in a packed struct is stored lane by lane as if it were aligned, and that store is reported as the kernel's fault
impact: cannot_run
clause: OpenCL C, Specifying Attributes of Types
family: oclgrind
seen_on: ["21.10"]
check: custom/vector_in_a_packed_struct/custom/default
signatures:
  - checks: [custom/vector_in_a_packed_struct/*, generated/*/seed=1486/*]
    kinds: [undefined_behaviour]
    most_wrong: 0
    log: 'source pointer is not aligned to the pointed type[\s\S]*store i16'
