sentence: in groups that lie along z, code between a barrier and a uniform jump past the next gives wrong values
impact: wrong_results
clause: OpenCL C, Synchronization Functions
family: pocl
seen_on: ["3.1", "5.0"]
check: custom/uniform_jump_past_a_barrier/custom/default
signatures:
  - {checks: [custom/uniform_jump_past_a_barrier/*], most_wrong: 16}
  - {checks: [generated/*/seed=3714/*], most_wrong: 256}
shrunk_programs:
  - {has: [fail, barrier, goto, 3 dimensions], lacks: [early return]}
