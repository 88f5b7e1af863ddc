sentence: CL_MEM_HOST_PTR of a sub-buffer is its parent's plus its size, not plus its origin
impact: wrong_results
clause: OpenCL API, Memory Object Queries
family: intel_cpu
seen_on: ["2026.2"]
check: function_commands/buffers/block=buffer_queries/plain/default
signatures:
  - checks: [function_commands/buffers/block=buffer_queries/*]
    kinds: [api_rule]
    rule: '^clGetMemObjectInfo gave a wrong handle or address for CL_MEM_HOST_PTR of a sub-buffer$'
