sentence: CL_MEM_MAP_COUNT is 0 while a buffer is mapped
impact: wrong_results
clause: OpenCL API, Memory Object Queries
family: rusticl
seen_on: ["22.3"]
check: function_commands/buffers/block=buffer_queries/plain/default
signatures:
  - checks: [function_commands/buffers/block=buffer_queries/*]
    kinds: [api_rule]
    rule: '^clGetMemObjectInfo gave 0 and not 2 for CL_MEM_MAP_COUNT of a buffer with two maps$'
