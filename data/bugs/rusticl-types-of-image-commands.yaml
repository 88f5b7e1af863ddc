sentence: the events of a write and of a fill of an image have the types of other commands
impact: wrong_results
clause: OpenCL API, Event Objects
family: rusticl
seen_on: ["22.3"]
check: function_commands/events/block=event_queries/plain/default
signatures:
  - checks: [function_commands/events/block=event_queries/*]
    kinds: [api_rule]
    rule: '^clGetEventInfo gave 4610 and not 4599 for CL_EVENT_COMMAND_TYPE of clEnqueueWriteImage; clGetEventInfo gave 4615 and not 4616 for CL_EVENT_COMMAND_TYPE of clEnqueueFillImage$'
