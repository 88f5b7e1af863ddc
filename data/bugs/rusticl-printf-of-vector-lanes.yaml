sentence: printf takes the integer lanes of a vector as ints, so it cuts longs and loses the signs of chars and shorts
impact: wrong_results
clause: OpenCL C, printf Format String
family: rusticl
seen_on: ["22.3"]
check: printf/formats/block=vectors/plain/default
signatures:
  - checks: [printf/formats/block=longs/*, printf/formats/block=vectors/*]
    output_digests: ["a09f8a5b729a3250", "20bdc18be6e0dfcc"]
