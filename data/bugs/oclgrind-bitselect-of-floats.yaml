sentence: bitselect of floats selects the bits of doubles
impact: wrong_results
clause: OpenCL C, Relational Functions
family: oclgrind
seen_on: ["21.10"]
check: builtin/bitselect_of_floats/plain/default
calls:
  - {functions: [bitselect], types: [f32], most_wrong: 160}
construct: {source: '\bbitselect\s*\('}
