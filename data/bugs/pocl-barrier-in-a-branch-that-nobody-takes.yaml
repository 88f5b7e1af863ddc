sentence: after a branch with a barrier that no item takes, items write to the places of others and past the end
impact: wrong_results
clause: OpenCL C, Synchronization Functions
family: pocl
seen_on: ["7.1"]
check: custom/barrier_in_a_branch_that_nobody_takes/custom/default
signatures:
  - {checks: [custom/barrier_in_a_branch_that_nobody_takes/*], kinds: [stray_write, values], most_wrong: 32}
  - {checks: [generated/*/seed=3837/*], kinds: [stray_write, values], most_wrong: 64}
shrunk_programs:
  - {has: [fail, barrier in a branch], lacks: [early return, goto, struct argument]}
