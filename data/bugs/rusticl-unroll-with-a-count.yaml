sentence: the compiler aborts on some loops under a pragma to unroll them a given number of times
impact: cannot_run
clause: C99, Pragma directive
family: rusticl
seen_on: ["22.3"]
check: custom/unroll_by_two_after_another_loop/custom/default
signatures:
  - checks: [custom/unroll_by_two_after_another_loop/*, generated/*/seed=3061/*, generated/*/seed=4375/*]
    error: {signal: 6}
    phase: build
    log: rusticl/core/program.rs
shrunk_programs:
  - {has: [crash, "#pragma unroll"]}
