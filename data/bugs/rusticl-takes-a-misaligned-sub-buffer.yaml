sentence: a sub-buffer at an odd origin is not refused
impact: rare_inputs
clause: OpenCL API, Creating Buffer Objects
family: rusticl
seen_on: ["22.3"]
check: function_commands/errors/block=wrong_memory_calls/plain/default
signatures:
  - checks: [function_commands/errors/block=wrong_memory_calls/*]
    kinds: [api_rule]
    rule: '^clCreateSubBuffer gave CL_SUCCESS and not CL_MISALIGNED_SUB_BUFFER_OFFSET for an odd origin$'
