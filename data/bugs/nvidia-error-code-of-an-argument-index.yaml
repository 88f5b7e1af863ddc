sentence: clGetKernelArgInfo gives CL_INVALID_VALUE for an index past the last, not CL_INVALID_ARG_INDEX
impact: wrong_results
clause: OpenCL API, Kernel Object Queries
family: nvidia
seen_on: ["580"]
check: function_commands/kernels/block=argument_queries/plain/default
signatures:
  - checks: [function_commands/kernels/block=argument_queries/*]
    kinds: [api_rule]
    rule: '^clGetKernelArgInfo gave CL_INVALID_VALUE and not CL_INVALID_ARG_INDEX for CL_KERNEL_ARG_ADDRESS_QUALIFIER of an argument past the last$'
