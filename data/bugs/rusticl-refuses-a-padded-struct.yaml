sentence: a struct argument whose size includes padding at its end is refused
impact: cannot_run
clause: OpenCL API, Setting Kernel Arguments
family: rusticl
seen_on: ["22.3"]
check: launch_commands/arguments/block=padded_struct/plain/default
signatures:
  - checks: [generated/*/seed=3137/*, generated/*/seed=3286/*]
    error: {call: {function: ^clSetKernelArg$, code: -51}}
  - checks: [launch_commands/arguments/block=padded_struct/*]
    error: &size {call: {function: ^clSetKernelArg$, code: -51}}
construct: {source: '\bstruct\b'}
evidence:
  - {error: *size}
shrunk_programs:
  - {has: [error, struct argument]}
