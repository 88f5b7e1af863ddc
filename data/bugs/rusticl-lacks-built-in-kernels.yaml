sentence: clCreateProgramWithBuiltInKernels crashes, where it must give CL_INVALID_VALUE
impact: cannot_run
clause: OpenCL API, Creating Program Objects
family: rusticl
seen_on: ["22.3"]
check: function_commands/programs/block=built_in_kernels/plain/default
signatures:
  - checks: [function_commands/programs/block=built_in_kernels/*]
    error: {signal: 11}
    phase: run
