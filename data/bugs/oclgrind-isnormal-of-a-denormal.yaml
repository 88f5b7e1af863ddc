sentence: isnormal takes a denormal float for normal
impact: rare_inputs
clause: OpenCL C, Relational Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/isnormal_of_a_denormal/plain/default
calls:
  - {functions: [isnormal], types: [f32], x: [tiny], x_between: [0, 1.1754943e-38], most_error: 1}
construct: {source: '\bisnormal\s*\('}
