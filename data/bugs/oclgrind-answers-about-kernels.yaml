sentence: CL_KERNEL_ATTRIBUTES is whatever memory held, and clGetKernelWorkGroupInfo refuses a null device
impact: wrong_results
clause: OpenCL API, Kernel Object Queries
family: oclgrind
seen_on: ["21.10"]
check: function_commands/kernels/block=kernel_queries/plain/default
varies: true
signatures:
  - checks: [function_commands/kernels/block=kernel_queries/*]
    kinds: [api_rule]
    rule: '^(clGetKernelInfo gave .* for CL_KERNEL_ATTRIBUTES of [a-z ]+; )?clGetKernelWorkGroupInfo gave CL_INVALID_DEVICE for CL_KERNEL_LOCAL_MEM_SIZE of [a-z ]+$'
