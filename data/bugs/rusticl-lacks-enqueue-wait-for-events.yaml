sentence: clEnqueueWaitForEvents crashes
impact: cannot_run
clause: OpenCL API, Markers, Barriers and Waiting for Events
family: rusticl
seen_on: ["22.3"]
check: function_commands/old_order/block=old_wait_for_events/plain/default
signatures:
  - checks: [function_commands/old_order/block=old_wait_for_events/*]
    error: {signal: 11}
    phase: run
