sentence: a map that a host-access flag forbids gives CL_INVALID_VALUE, not CL_INVALID_OPERATION
impact: wrong_results
clause: OpenCL API, Mapping Buffer Objects
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: buffer_commands/host_access/block=host_access_refusals/plain/default
signatures:
  - checks: [buffer_commands/host_access/block=host_access_refusals/*]
    kinds: [api_rule]
    rule: ^clEnqueueMapBuffer gave CL_INVALID_VALUE; the object's host-access flag demands CL_INVALID_OPERATION$
