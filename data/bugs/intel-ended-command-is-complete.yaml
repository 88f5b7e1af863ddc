sentence: a command that a failed event has ended has the status CL_COMPLETE
impact: wrong_results
clause: OpenCL API, Event Objects
family: intel_cpu
seen_on: ["2026.2"]
check: function_commands/failed_events/block=failed_event/plain/default
signatures:
  - checks: [function_commands/failed_events/*, call_sequence/*]
    kinds: [api_rule]
    rule: '^a command that a failed event has ended has no negative status$'
