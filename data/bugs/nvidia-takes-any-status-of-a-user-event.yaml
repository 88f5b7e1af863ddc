sentence: clSetUserEventStatus takes CL_RUNNING, and a second status
impact: rare_inputs
clause: OpenCL API, Event Objects
family: nvidia
seen_on: ["580"]
check: function_commands/errors/block=wrong_event_calls/plain/default
signatures:
  - checks: [function_commands/errors/block=wrong_event_calls/*]
    kinds: [api_rule]
    rule: '^clSetUserEventStatus gave CL_SUCCESS and not CL_INVALID_VALUE for CL_RUNNING; clSetUserEventStatus gave CL_SUCCESS and not CL_INVALID_OPERATION for a second status$'
