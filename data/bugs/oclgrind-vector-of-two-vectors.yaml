sentence: a uchar8 made of two uchar4 crashes
impact: cannot_run
clause: OpenCL C, Vector Literals
family: oclgrind
seen_on: ["21.10"]
check: custom/vector_of_two_vectors/custom/default
signatures:
  - {checks: [custom/vector_of_two_vectors/*], error: {signal: 11}, phase: run}
construct: {source: '\(\s*u?char(8|16)\s*\)\s*\([^,()]+,[^,()]+\)'}
evidence:
  - {error: {signal: 11}, phase: run}
