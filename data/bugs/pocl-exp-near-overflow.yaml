sentence: exp, sinh, cosh and tgamma of a double give Inf or NaN just below the largest result
impact: rare_inputs
clause: OpenCL C, Relative Error as ULPs
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/exp_near_overflow/plain/default
calls:
  - {functions: [exp], types: [f64], x_between: [709.7827, 709.7828], expected: [huge], got: [infinite]}
  - {functions: [sinh, cosh], types: [f64], x_between: [710.4758, 710.4759], expected: [huge], got: [infinite, nan]}
  - {functions: [tgamma], types: [f64], x_between: [171.6243, 171.6244], expected: [huge], got: [infinite]}
construct: {source: '(?s)\bdouble.*\b(exp|sinh|cosh|tgamma)\s*\('}
