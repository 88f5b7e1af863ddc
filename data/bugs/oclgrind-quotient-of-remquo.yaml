sentence: remquo stores 3 bits of the quotient, not 7, and garbage where it must store 0
impact: wrong_results
clause: OpenCL C, Math Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/quotient_of_seven_bits/plain/default
varies: true
calls:
  - {functions: [remquo_quotient*], most_wrong: 1200}
construct: {source: '\bremquo\s*\('}
