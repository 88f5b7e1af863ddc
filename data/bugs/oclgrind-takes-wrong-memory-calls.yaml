sentence: flags that exclude each other, a sub-buffer at an odd origin and a pattern of 3 bytes are not refused
impact: rare_inputs
clause: OpenCL API, Buffer Objects
family: oclgrind
seen_on: ["21.10"]
check: function_commands/errors/block=wrong_memory_calls/plain/default
signatures:
  - checks: [function_commands/errors/block=wrong_memory_calls/*]
    kinds: [api_rule, values]
    output_digests: ["f6731adb8d50fcb6"]
    rule: '^clCreateBuffer gave CL_SUCCESS and not CL_INVALID_VALUE for flags that exclude each other; clCreateSubBuffer gave CL_SUCCESS and not CL_MISALIGNED_SUB_BUFFER_OFFSET for an odd origin; clEnqueueFillBuffer gave CL_SUCCESS and not CL_INVALID_VALUE for a pattern of 3 bytes; also .*$'
