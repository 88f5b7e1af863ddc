sentence: a function of a constant NaN stores nothing, and the stores around it may be lost too
impact: rare_inputs
clause: OpenCL C, Edge Case Behavior (C99, annex F.9)
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/exp_of_a_constant_nan/plain/strict
# Which functions it strikes depends on the compiler's version. An unwritten result keeps its poison, which is huge
# where NaN is expected and NaN elsewhere.
calls:
  - functions: &struck [exp, exp2, exp10, expm1, half_exp*, sinh, cosh, tanh, ceil, floor, trunc, round, rint, modf, modf_whole]
    constants: true
    x: [nan]
    got: [huge]
  - {functions: *struck, constants: true, lanes: [1], got: [nan], most_wrong: 11}
signatures:
  - {checks: [builtin/convert_*_sat_rte-folded-full/*type=f32/*], wrongness: unwritten, most_wrong: 12}
construct: {source: '\b(exp\w*|sinh|cosh|tanh|ceil|floor|trunc|round|rint|modf|convert_\w+_sat_rte)\s*\([^;]*\b(NAN|nan)\b'}
evidence:
  - {kinds: [values, unwritten], wrongness: unwritten}
