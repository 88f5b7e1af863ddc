sentence: a load from local memory is repeated after a barrier, when another item has overwritten the value
impact: wrong_results
clause: OpenCL C, Synchronization Functions
link: https://github.com/pocl/pocl/issues/2269
family: pocl
seen_on: ["7.1"]
check: custom/rotate_in_local_memory/custom/default
signatures:
  - {checks: [custom/rotate_in_local_memory/*], most_wrong: 15}
  - {checks: [generated/*/seed=3406/*], most_wrong: 88}
  - {checks: [generated/*/seed=4271/*], most_wrong: 48}
shrunk_programs:
  - {has: [fail, barrier, local memory], lacks: [early return, struct argument, barrier in a branch, goto]}
  - {has: [fail, barrier, local argument], lacks: [early return, struct argument, barrier in a branch, goto]}
