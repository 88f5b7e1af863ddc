sentence: the callback of a command that a failed event has ended is told of success
impact: wrong_results
clause: OpenCL API, Event Objects
family: nvidia
seen_on: ["580"]
check: function_commands/failed_events/block=failed_event_callback/plain/default
signatures:
  - checks: [function_commands/failed_events/block=failed_event_callback/*]
    kinds: [api_rule]
    rule: '^the callback of clSetEventCallback got the status 0, not an error$'
