sentence: a queue without profiling gives times, not CL_PROFILING_INFO_NOT_AVAILABLE
impact: wrong_results
clause: OpenCL API, Profiling Operations on Memory Objects and Kernels
family: oclgrind
seen_on: ["21.10"]
check: function_commands/events/block=profiling_queries/plain/default
signatures:
  - checks: [function_commands/events/block=profiling_queries/*]
    kinds: [api_rule]
    rule: '^clGetEventProfilingInfo gave CL_SUCCESS and not CL_PROFILING_INFO_NOT_AVAILABLE for CL_PROFILING_COMMAND_END of a queue without profiling$'
