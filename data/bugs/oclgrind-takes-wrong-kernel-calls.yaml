sentence: a value for local memory and a build under living kernels are not refused, and a kernel of an unbuilt program gets the wrong error
impact: rare_inputs
clause: OpenCL API, Kernel Objects; Building Program Executables
family: oclgrind
seen_on: ["21.10"]
check: function_commands/errors/block=wrong_kernel_calls/plain/default
signatures:
  - checks: [function_commands/errors/block=wrong_kernel_calls/*]
    kinds: [api_rule]
    rule: '^clCreateKernel gave CL_INVALID_KERNEL_NAME and not CL_INVALID_PROGRAM_EXECUTABLE for a program that is not built; clSetKernelArg gave CL_SUCCESS and not CL_INVALID_ARG_VALUE for a value for local memory; clBuildProgram gave CL_SUCCESS and not CL_INVALID_OPERATION for a program that has kernels$'
