sentence: abs and abs_diff of a constant INT_MIN give garbage
impact: rare_inputs
clause: OpenCL C, Integer Functions
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: builtin/abs_of_a_constant/plain/strict
varies: true
calls:
  - {functions: [abs, abs_diff], types: [i32], constants: true, negative: true, x_between: [2147483648, 2147483648]}
construct: {source: '\babs(_diff)?\s*\([^;]*\bINT_MIN\b'}
