sentence: dot, shuffle, shuffle2 and ldexp with a scalar do not build for halves
impact: cannot_run
clause: cl_khr_fp16
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/dot_of_halves/plain/default
signatures:
  - checks: [generated/*/seed=3873/*]
    error: build
    log: 'Symbols not found: \[ _Z7shuffleDv2_Dh'
  - checks: [builtin/dot*/type=f16/*, builtin/dot_of_halves/*, builtin/shuffle*/type=f16/*, builtin/ldexp_with_scalar*/type=f16/*]
    error: build
    log: &missing 'Symbols not found: \[ _Z\d+(__ocl_reduce_fadd|shuffle2?|ldexp)\w*Dh'
construct: {source: '(?s)\bhalf\d*\b.*\b(dot|shuffle2?|ldexp)\s*\('}
evidence:
  - {error: build, log: *missing}
shrunk_programs:
  - {has: [error, half, shuffle]}
  - {has: [error, half, shuffle2]}
  - {has: [error, half, ldexp]}
