sentence: the sum and the difference of a value and a product on both sides of a barrier give wrong values, unless fusing is off
impact: wrong_results
clause: OpenCL C, Arithmetic Operators
link: https://github.com/intel/llvm/issues/23220
family: intel_cpu
seen_on: ["2026.2"]
check: custom/weight_of_each_item_float/custom/default
varies: true
signatures:
  - {checks: [custom/weight_of_each_item_float/*], most_wrong: 128}
shrunk_programs:
  - {has: [fail, barrier, float product], lacks: [strict math]}
