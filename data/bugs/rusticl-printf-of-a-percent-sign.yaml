sentence: printf prints %% as two percent signs
impact: wrong_results
clause: OpenCL C, printf Format String
family: rusticl
seen_on: ["22.3"]
check: printf/formats/block=text/plain/default
signatures:
  - {checks: [printf/formats/block=text/*], most_wrong: 9, expected: 100% of 1%}
