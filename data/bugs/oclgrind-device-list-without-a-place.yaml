sentence: clGetDeviceIDs succeeds when it is given no place for either answer
impact: wrong_results
clause: OpenCL API, Querying Devices
family: oclgrind
seen_on: ["21.10"]
check: function_commands/platforms/block=device_lists/plain/default
signatures:
  - checks: [function_commands/platforms/block=device_lists/*]
    kinds: [api_rule]
    rule: '^clGetDeviceIDs gave CL_SUCCESS and not CL_INVALID_VALUE for no place for the answer$'
