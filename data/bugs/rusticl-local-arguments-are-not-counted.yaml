sentence: CL_KERNEL_LOCAL_MEM_SIZE leaves out the local memory of arguments
impact: wrong_results
clause: OpenCL API, Kernel Object Queries
family: rusticl
seen_on: ["22.3"]
check: function_commands/kernels/block=kernel_queries/plain/default
signatures:
  - checks: [function_commands/kernels/block=kernel_queries/*]
    kinds: [api_rule]
    rule: '^clGetKernelWorkGroupInfo gave 0 and not at least 2048 for CL_KERNEL_LOCAL_MEM_SIZE of a kernel with a local argument$'
