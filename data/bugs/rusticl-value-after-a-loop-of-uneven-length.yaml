sentence: after a loop that items leave at different turns, some have a later turn's value
impact: wrong_results
clause: C99, Iteration statements
family: rusticl
seen_on: ["22.3"]
check: custom/value_after_a_loop_of_uneven_length/custom/default
signatures:
  - {checks: [custom/value_after_a_loop_of_uneven_length/*], most_wrong: 7}
  - {checks: [generated/*/seed=3693/*], most_wrong: 96}
shrunk_programs:
  - {has: [fail, loop, short], lacks: [mad_sat, struct]}
