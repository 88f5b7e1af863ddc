sentence: printf returns a value that was left in memory, where it must return 0
impact: wrong_results
clause: OpenCL C, printf
family: oclgrind
seen_on: ["21.10"]
check: printf/launches/block=result/plain/default
varies: true
signatures:
  - {checks: [printf/launches/block=result/*], expected: ^the result of printf, most_wrong: 2}
