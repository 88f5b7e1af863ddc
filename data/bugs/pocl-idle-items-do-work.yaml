sentence: after a return that is never taken, items run code under a condition that they do not meet, or skip code whose condition they meet
impact: wrong_results
clause: C99, The if statement
link: https://github.com/pocl/pocl/issues/2235
family: pocl
seen_on: ["3.1", "5.0", "7.1"]
check: custom/bright_pixel_past_the_width/custom/default
signatures:
  - {checks: [custom/bright_pixel_past_the_width/*], most_wrong: 16}
  - {checks: [custom/untaken_return_in_a_branch_before_a_barrier/*], most_wrong: 6}
  - {checks: [generated/*/seed=3893/*], most_wrong: 7}
  - checks: [generated/*/seed=2109/*]
    error: timeout
    phase: run
shrunk_programs:
  - {has: [early return, barrier], lacks: [struct argument]}
