sentence: tgamma errs by up to 150 ulp, and tgamma and lgamma give the wrong infinity or a needless one for some negative arguments
impact: wrong_results
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: rusticl
seen_on: ["22.3"]
check: builtin/tgamma_of_minus_zero/plain/default
calls:
  - {functions: [tgamma], types: [f32], most_ulps: 200}
  - {functions: [tgamma], negative: true, x: [zero], got: [infinite]}
  - {functions: [tgamma], negative: true, x_between: [20, 8388608], expected: [zero, tiny], got: [tiny, infinite]}
  - {functions: [lgamma, lgamma_r], negative: true, x: [tiny, infinite], got: [infinite]}
construct: {source: '\b[lt]gamma(_r)?\s*\('}
