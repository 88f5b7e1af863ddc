sentence: a scalar argument of ldexp, or of min, max and clamp of integers, is read as if it were a vector
impact: wrong_results
clause: OpenCL C, Integer Functions; Math Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/ldexp_by_a_scalar/plain/default
varies: true
calls:
  - functions: [ldexp_with_scalar, min_of_integers_with_scalar, max_of_integers_with_scalar, clamp_of_integers_with_scalar]
construct: {source: '(?s)\b(u?char|u?short|u?int|u?long|float|double)(2|3|4|8|16)\b.*\b(ldexp|min|max|clamp)\s*\('}
signatures:
  - {checks: [generated/*/seed=3964/*], most_wrong: 630}
  - {checks: [generated/*/seed=4038/*], most_wrong: 640}
  - {checks: [generated/*/seed=4335/*], most_wrong: 1536}
shrunk_programs:
  - {has: [fail, vector, clamp]}
  - {has: [fail, vector, min]}
  - {has: [fail, vector, max]}
  - {has: [fail, vector, ldexp]}
