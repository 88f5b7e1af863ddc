sentence: CL_PROGRAM_BINARY_TYPE of a program that is not built is whatever memory held
impact: wrong_results
clause: OpenCL API, Program Object Queries
family: oclgrind
seen_on: ["21.10"]
check: function_commands/programs/block=program_queries/plain/default
varies: true
signatures:
  - checks: [function_commands/programs/block=program_queries/*]
    kinds: [api_rule]
    rule: '^clGetProgramBuildInfo gave \d+ and not 0 for CL_PROGRAM_BINARY_TYPE of a program that is not built$'
