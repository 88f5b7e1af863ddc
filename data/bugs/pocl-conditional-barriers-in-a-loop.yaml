sentence: the compiler crashes on barriers under a condition in a loop
impact: cannot_run
clause: OpenCL C, Synchronization Functions
family: pocl
seen_on: ["5.0", "6.0"]
absent_from: ["3.1", "7.1"]
check: code_shape/loops/rounds=0/shape=conditional_barriers/plain/default
signatures:
  - checks: [generated/*/seed=2392/*, generated/*/seed=2908/*, generated/*/seed=3252/*, generated/*/seed=3546/*, generated/*/seed=3893/*]
    error: {signal: 6}
    phase: run
    log: Cannot add context restore for a PHI node
  - checks: [code_shape/*/shape=conditional_barriers/*]
    error: {signal: 6}
    phase: run
    log: &assertion Cannot add context restore for a PHI node
  # A build of PoCL without assertions.
  - {checks: [code_shape/*/shape=conditional_barriers/*], error: {signal: 11}, phase: run}
construct: {source: '(?s)\b(for|while)\b.*\bif\b.*\bbarrier\b'}
evidence:
  - {error: {signal: 6}, log: *assertion}
shrunk_programs:
  - {has: [crash, barrier in a branch], lacks: [early return]}
