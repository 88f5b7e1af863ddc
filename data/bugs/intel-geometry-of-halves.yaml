sentence: for halves, length, distance and normalize mistake the sign of a scalar, and overflow for some small vectors
impact: wrong_results
clause: OpenCL C, Geometric Functions
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/length_of_small_halves/plain/default
calls:
  - {functions: [length, distance, normalize], types: [f16], most_wrong: 1100}
construct: {source: '(?s)\bhalf\d*\b.*\b(length|distance|normalize)\s*\('}
evidence:
  - {actual: ^inf$}
