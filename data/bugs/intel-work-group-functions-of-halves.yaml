sentence: the compiler crashes on work-group functions of halves
impact: cannot_run
clause: OpenCL C, Work-group Collective Functions
family: intel_cpu
seen_on: ["2026.2"]
check: work_group/functions/type=f16/plain/default
signatures:
  - {checks: [work_group/functions/type=f16/*], error: {signal: 11}, phase: build, log: vplan-vec}
