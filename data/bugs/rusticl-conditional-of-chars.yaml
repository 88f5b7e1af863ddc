sentence: a conditional whose values are chars crashes
impact: cannot_run
clause: OpenCL C, Ternary Selection Operator
family: rusticl
seen_on: ["22.3"]
check: custom/conditional_of_chars/custom/default
signatures:
  - checks: [custom/conditional_of_chars/*, generated/*/seed=2599/*, generated/*/seed=2804/*]
    error: {signal: 11}
    phase: run
shrunk_programs:
  - {has: [crash, "?:", char], lacks: [struct argument]}
