sentence: printf returns the number of its arguments, not 0
impact: wrong_results
clause: OpenCL C, printf
family: nvidia
seen_on: ["580"]
check: printf/launches/block=result/plain/default
signatures:
  - checks: [printf/launches/block=result/*]
    output_digests: ["c53e7d55fd76b821"]
