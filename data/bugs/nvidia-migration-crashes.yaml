sentence: a program that migrates buffers between launches, with each flag in turn, crashes
impact: cannot_run
clause: OpenCL API, Migrating Memory Objects
family: nvidia
seen_on: ["580"]
check: function_commands/buffers/block=migrate/plain/default
signatures:
  - checks: [function_commands/buffers/block=migrate/*]
    error: {signal: 11}
    phase: run
