sentence: in a loop with a barrier, the stores of every second, fourth and eighth item to global memory are lost
impact: wrong_results
clause: OpenCL C, Synchronization Functions
family: pocl
seen_on: ["3.1"]
check: custom/every_other_item_in_a_loop_with_a_barrier/custom/default
signatures:
  - {checks: [custom/every_other_item_in_a_loop_with_a_barrier/*], expected: ^7$, most_wrong: 4}
shrunk_programs:
  - {has: [fail, barrier in a loop, "%"], lacks: [early return, struct argument, local memory, local argument]}
