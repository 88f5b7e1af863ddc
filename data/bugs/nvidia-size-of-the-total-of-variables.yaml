sentence: CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE has 4 bytes, not those of a size_t
impact: wrong_results
clause: OpenCL API, Program Object Queries
family: nvidia
seen_on: ["580"]
check: function_commands/programs/block=program_queries/plain/default
signatures:
  - checks: [function_commands/programs/block=program_queries/*]
    kinds: [api_rule]
    rule: '^clGetProgramBuildInfo gave 4 bytes and not 8 for CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE of a program$'
