sentence: printf prints a wrong value for the argument after a vector of three lanes
impact: wrong_results
clause: OpenCL C, printf Format String
family: intel_cpu
seen_on: ["2026.2"]
check: printf/formats/block=vectors/plain/default
signatures:
  - checks: [printf/formats/block=vectors/*]
    output_digests: ["795ee0ae0e0bfada"]
