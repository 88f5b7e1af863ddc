sentence: the negative or abs of -32768, cut to a short and widened again, is 32768
impact: rare_inputs
clause: OpenCL C, Explicit Casts
family: nvidia
seen_on: ["580"]
check: custom/negative_of_a_short_widened/custom/default
signatures:
  - {checks: [custom/negative_of_a_short_widened/*], most_wrong: 2}
  - {checks: [custom/abs_of_a_short_widened/*], most_wrong: 1}
shrunk_programs:
  - {has: [fail, short, negation], lacks: [3 lanes]}
  - {has: [fail, short, abs], lacks: [3 lanes]}
