sentence: shuffle from four lanes of 64 bits mixes the halves of two lanes
impact: wrong_results
clause: OpenCL C, Miscellaneous Vector Functions
family: intel_cpu
seen_on: ["2026.2"]
check: builtin/shuffle_of_doubles/plain/default
calls:
  - {functions: [shuffle_from_4], types: [f64, i64, u64], lanes: [4, 8, 16], most_wrong: 100}
construct: {source: '(?s)\b(double|u?long)4\b.*\bshuffle\s*\('}
