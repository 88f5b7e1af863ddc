sentence: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES has 4 bytes, not 8
impact: wrong_results
clause: OpenCL API, Querying Devices
family: nvidia
seen_on: ["580"]
check: function_commands/platforms/block=device_queries/plain/default
signatures:
  - checks: [function_commands/platforms/block=device_queries/*]
    kinds: [api_rule]
    rule: '^clGetDeviceInfo gave 4 bytes and not 8 for CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES of the device$'
