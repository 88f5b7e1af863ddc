sentence: printf does not cut an int to a char or a short for %hhd and %hd
impact: wrong_results
clause: OpenCL C, printf Format String
family: oclgrind
seen_on: ["21.10"]
check: printf/formats/block=integers/plain/default
signatures:
  - checks: [printf/formats/block=integers/*]
    output_digests: ["71155c5ef2aef88b"]
