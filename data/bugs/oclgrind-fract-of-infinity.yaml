sentence: fract of an infinity is just below 1, not 0
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: oclgrind
seen_on: ["21.10"]
check: builtin/fract-folded/lanes=1/type=f32/plain/strict
calls:
  - {functions: [fract], x: [infinite], got: [ordinary], most_error: 1}
construct: {source: '\bfract\s*\('}
