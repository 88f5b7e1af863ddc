sentence: printf prints a scalar double as the nearest float
impact: wrong_results
clause: OpenCL C, printf Format String
family: pocl
seen_on: ["3.1"]
check: printf/formats/block=doubles/plain/default
absent_from: ["7.1"]
signatures:
  - checks: [printf/formats/block=doubles/*]
    output_digests: ["4d225336f7ca4d89"]
