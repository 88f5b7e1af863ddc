sentence: a value that is computed between two barriers is wrong for some items if a uniform return follows it
impact: wrong_results
clause: OpenCL C, Synchronization Functions
family: pocl
seen_on: ["7.1"]
check: generated/v1_quick_default/seed=2665/plain/default
signatures:
  - {checks: [generated/*/seed=2665/*], most_wrong: 17}
shrunk_programs:
  - {has: [fail, early return, barrier, 3 dimensions]}
