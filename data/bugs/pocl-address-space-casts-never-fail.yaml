sentence: to_global, to_local and to_private never give NULL for a pointer to another space
impact: wrong_results
clause: OpenCL C, Address Space Qualifier Functions
family: pocl
seen_on: ["7.1"]
check: generic_space/pointers/block=casts/plain/default
signatures:
  - checks: [generic_space/pointers/block=casts/*]
    output_digests: ["2470be1f2451b782"]
