sentence: CL_DEVICE_PRINTF_BUFFER_SIZE is 1 KiB, and the full profile demands 1 MiB
impact: wrong_results
clause: OpenCL API, Querying Devices
family: oclgrind
seen_on: ["21.10"]
check: function_commands/platforms/block=device_queries/plain/default
signatures:
  - checks: [function_commands/platforms/block=device_queries/*]
    kinds: [api_rule]
    rule: '^clGetDeviceInfo gave 1024 and not at least 1048576 for CL_DEVICE_PRINTF_BUFFER_SIZE of the device$'
