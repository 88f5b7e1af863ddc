sentence: get_global_size, get_local_size and get_num_groups give 0 for dimension 3, not 1
impact: wrong_results
clause: OpenCL C, Work-Item Functions
family: pocl
seen_on: ["3.1", "5.0", "6.0"]
check: custom/size_of_the_fourth_dimension/custom/default
signatures:
  - {checks: [work_items/unused_dimension/dimension=3/*], output_digests: ["b276ea3b333a25a5"]}
  - {checks: [custom/size_of_the_fourth_dimension/*], output_digests: ["acc0915327df93ae"]}
construct: {source: '\bget_(global_size|local_size|num_groups)\s*\(\s*[^012\s]'}
evidence:
  - {expected: ^1$, actual: ^0$}
