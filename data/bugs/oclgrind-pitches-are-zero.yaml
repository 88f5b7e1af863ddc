sentence: clGetImageInfo gives the pitch 0 for an image that was made without one
impact: wrong_results
clause: OpenCL API, Image Object Queries
family: oclgrind
seen_on: ["21.10"]
check: function_commands/images/block=image_queries/plain/default
signatures:
  - checks: [function_commands/images/block=image_queries/*]
    kinds: [api_rule]
    rule: '^(clGetImageInfo gave 0 and not at least \d+ for CL_IMAGE_(ROW|SLICE)_PITCH of a \w+ image(; |$))+$'
