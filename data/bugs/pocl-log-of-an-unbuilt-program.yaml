sentence: asking for the log of a program that is not built gives an error, not an empty text
impact: wrong_results
clause: OpenCL API, Program Object Queries
family: pocl
seen_on: ["3.1"]
check: function_commands/programs/block=program_queries/plain/default
signatures:
  - checks: [function_commands/programs/block=program_queries/*]
    kinds: [api_rule]
    rule: '^clGetProgramBuildInfo gave CL_INVALID_PROGRAM for CL_PROGRAM_BUILD_LOG of a program that is not built$'
