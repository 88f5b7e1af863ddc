sentence: convert_char_sat of a negative char that was cast to uint does not saturate
impact: wrong_results
clause: 'OpenCL C, Explicit Conversions: Out-of-Range Behavior and Saturated Conversions'
family: nvidia
seen_on: ["580"]
check: custom/saturation_of_a_widened_char/custom/default
signatures:
  - {checks: [custom/saturation_of_a_widened_char/*], most_wrong: 2}
shrunk_programs:
  - {has: [fail, char, saturation], lacks: [3 lanes, negation]}
