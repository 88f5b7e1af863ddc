sentence: the callback of a command that a failed event has ended never comes
impact: wrong_results
clause: OpenCL API, Event Objects
family: rusticl
seen_on: ["22.3"]
check: function_commands/failed_events/block=failed_event_callback/plain/default
signatures:
  - checks: [function_commands/failed_events/block=failed_event_callback/*]
    kinds: [api_rule]
    rule: '^the callback of clSetEventCallback did not come in 5 s; the callback of clSetEventCallback came 0 times$'
