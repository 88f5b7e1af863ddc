sentence: a kernel that calls wait_group_events aborts the process
impact: cannot_run
clause: OpenCL C, Async Copies From Global to Local Memory, Local to Global Memory, and Prefetch
family: pocl
seen_on: ["5.0", "6.0"]
absent_from: ["3.1", "7.1"]
check: async_copy/rows/copy=whole/element=uchar/plain/strict
signatures:
  - {checks: [async_copy/*], error: {signal: 6}, phase: run, log: wait_group_events}
construct: {source: '\bwait_group_events\b'}
evidence:
  - {error: {signal: 6}, log: wait_group_events}
