sentence: ldexp of a vector rounds denormal results wrongly
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/ldexp_to_a_denormal/plain/default
calls:
  - functions: [ldexp, ldexp_with_scalar]
    types: [f32]
    lanes: [2, 3, 4, 8, 16]
    most_error: 1.5e-45
construct: {source: '\bldexp\s*\('}
