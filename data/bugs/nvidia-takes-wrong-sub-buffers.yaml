sentence: a sub-buffer that reaches past its parent's end, or has an odd origin, is not refused
impact: rare_inputs
clause: OpenCL API, Creating Buffer Objects
family: nvidia
seen_on: ["580"]
check: function_commands/errors/block=wrong_memory_calls/plain/default
signatures:
  - checks: [function_commands/errors/block=wrong_memory_calls/*]
    kinds: [api_rule]
    rule: '^clCreateSubBuffer gave CL_SUCCESS and not CL_INVALID_VALUE for a region past the end; clCreateSubBuffer gave CL_SUCCESS and not CL_MISALIGNED_SUB_BUFFER_OFFSET for an odd origin$'
