sentence: constants that hold vectors of three lanes are read from the wrong places
impact: wrong_results
clause: OpenCL C, Alignment of Types
family: nvidia
seen_on: ["580"]
check: custom/constant_table_of_three_lanes/custom/default
signatures:
  - {checks: [custom/constant_table_of_three_lanes/*], most_wrong: 5}
  - {checks: [generated/*/seed=2815/*], most_wrong: 32}
shrunk_programs:
  - {has: [fail, 3 lanes, constant table]}
  - {has: [fail, 3 lanes, struct in constant memory]}
