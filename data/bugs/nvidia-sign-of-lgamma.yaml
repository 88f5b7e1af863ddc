sentence: lgamma_r stores a wrong sign for most arguments
impact: wrong_results
clause: OpenCL C, Math Functions
family: nvidia
seen_on: ["580"]
check: builtin/gamma_sign_of_minus_a_half/plain/default
calls:
  - {functions: [lgamma_r_sign*], got: [zero, ordinary], most_error: 2}
construct: {source: '\blgamma_r\s*\('}
evidence:
  - {expected: '^-?1$', actual: '^[01]$'}
