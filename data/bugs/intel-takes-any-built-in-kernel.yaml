sentence: clCreateProgramWithBuiltInKernels takes a name that the device does not have
impact: wrong_results
clause: OpenCL API, Creating Program Objects
family: intel_cpu
seen_on: ["2026.2"]
check: function_commands/programs/block=built_in_kernels/plain/default
signatures:
  - checks: [function_commands/programs/block=built_in_kernels/*]
    kinds: [api_rule]
    rule: '^clCreateProgramWithBuiltInKernels gave CL_SUCCESS and not CL_INVALID_VALUE for an unknown name$'
