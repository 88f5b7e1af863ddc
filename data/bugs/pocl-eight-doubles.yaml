sentence: with AVX-512, powers, roots, fmod and frexp of 8 or 16 doubles are far off in some lanes
impact: wrong_results
clause: OpenCL C, Relative Error as ULPs
family: pocl
seen_on: ["3.1", "5.0"]
check: builtin/pow_of_eight_doubles/plain/default
calls:
  - {functions: [pow, pown, powr], types: [f64], lanes: [8, 16], most_wrong: 100}
  - {functions: [rootn], types: [f64], lanes: [8, 16], most_wrong: 160}
  - {functions: [frexp_exponent*], types: [f64], lanes: [8, 16], most_wrong: 190}
  - {functions: [fmod], types: [f64], lanes: [8], most_wrong: 8}
construct: {source: '(?s)\bdouble(8|16)\b.*\b(pow[nr]?|rootn|fmod|frexp)\s*\('}
