sentence: clGetDeviceIDs finds no CL_DEVICE_TYPE_DEFAULT
impact: cannot_run
clause: OpenCL API, Querying Devices
family: rusticl
seen_on: ["22.3"]
check: function_commands/platforms/block=device_lists/plain/default
signatures:
  - checks: [function_commands/platforms/block=device_lists/*]
    error: {call: {function: clGetDeviceIDs, code: -1}}
