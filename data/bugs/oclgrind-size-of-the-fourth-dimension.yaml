sentence: get_global_size, get_local_size and get_num_groups give 0 for dimension 3, not 1
impact: wrong_results
clause: OpenCL C, Work-Item Functions
link: https://github.com/jrprice/Oclgrind/commit/4f338590c986f7892503170bd1da08d4f85af755
family: oclgrind
seen_on: ["21.10"]
check: custom/size_of_the_fourth_dimension/custom/default
signatures:
  - {checks: [work_items/unused_dimension/dimension=3/*], output_digests: ["b276ea3b333a25a5"]}
  - {checks: [custom/size_of_the_fourth_dimension/*], output_digests: ["acc0915327df93ae"]}
construct: {source: '\bget_(global_size|local_size|num_groups)\s*\(\s*[^012\s]'}
evidence:
  - {expected: ^1$, actual: ^0$}
