sentence: the callback of a command that a failed event has ended never comes, or is told of success
impact: wrong_results
clause: OpenCL API, Event Objects
family: pocl
seen_on: ["3.1", "7.1"]
check: function_commands/failed_events/block=failed_event_callback/plain/default
signatures:
  - checks: [function_commands/failed_events/block=failed_event_callback/*]
    kinds: [api_rule]
    rule: '^the callback of clSetEventCallback did not come in 5 s; the callback of clSetEventCallback came 0 times$'
  - checks: [function_commands/failed_events/block=failed_event_callback/*]
    kinds: [api_rule]
    rule: '^the callback of clSetEventCallback got the status 0, not an error$'
