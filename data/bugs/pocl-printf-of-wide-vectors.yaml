sentence: printf prints garbage for a vector of 64 bytes
impact: wrong_results
clause: OpenCL C, printf Format String
family: pocl
seen_on: ["3.1"]
check: printf/formats/block=wide_vectors/plain/default
absent_from: ["7.1"]
varies: true
signatures:
  # Any byte may be wrong.
  - {checks: [printf/formats/block=wide_vectors/*], most_wrong: 288}
