sentence: printf garbles a format that has text or other conversions beside a vector
impact: wrong_results
clause: OpenCL C, printf Format String
family: nvidia
seen_on: ["580"]
check: printf/formats/block=vectors/plain/default
signatures:
  - checks: [printf/formats/block=vectors/*]
    output_digests: ["d3f0213a3ff6ad49"]
