sentence: clEnqueueWaitForEvents ends the process or is refused
impact: cannot_run
clause: OpenCL API, Markers, Barriers and Waiting for Events
family: pocl
seen_on: ["3.1", "7.1"]
check: function_commands/old_order/block=old_wait_for_events/plain/default
signatures:
  - checks: [function_commands/old_order/block=old_wait_for_events/*]
    error: {exit: 2}
    log: clEnqueueWaitForEvents call is unimplemented
  - checks: [function_commands/old_order/block=old_wait_for_events/*]
    error: {call: {function: clEnqueueWaitForEvents, code: -59}}
