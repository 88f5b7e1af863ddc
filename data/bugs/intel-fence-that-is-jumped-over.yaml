sentence: a vector that lives across a barrier is wrong after a jump over mem_fence
impact: wrong_results
clause: OpenCL C, Explicit Memory Fence Functions
family: intel_cpu
seen_on: ["2026.2"]
check: custom/fence_that_is_jumped_over/custom/default
varies: true
signatures:
  - {checks: [custom/fence_that_is_jumped_over/*], most_wrong: 64}
  - {checks: [generated/*/seed=3714/*], most_wrong: 1632}
shrunk_programs:
  - {has: [fail, barrier, mem_fence]}
