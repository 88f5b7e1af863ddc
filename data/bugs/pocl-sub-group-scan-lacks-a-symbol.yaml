sentence: a kernel with a sub-group scan in groups of one item aborts the process
impact: cannot_run
clause: cl_khr_subgroups
family: pocl
seen_on: ["5.0"]
check: generated/v1_quick_strict/seed=4158/plain/strict
signatures:
  - checks: [generated/*/seed=4158/*]
    error: {signal: 6}
    phase: run
    log: __pocl_work_group_alloca
shrunk_programs:
  - {has: [crash, sub_group_scans]}
