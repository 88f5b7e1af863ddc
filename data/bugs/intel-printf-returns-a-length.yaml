sentence: printf returns the number of characters, not 0
impact: wrong_results
clause: OpenCL C, printf
family: intel_cpu
seen_on: ["2026.2"]
check: printf/launches/block=result/plain/default
signatures:
  - checks: [printf/launches/block=result/*]
    output_digests: ["7576c11d468e37ec"]
