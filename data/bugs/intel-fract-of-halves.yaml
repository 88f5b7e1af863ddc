sentence: fract of an infinite or NaN half is 0.9995
impact: rare_inputs
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/fract/lanes=1/type=f16/plain/default
calls:
  - {functions: [fract], types: [f16], x: [infinite, nan], got: [ordinary]}
construct: {source: '(?s)\bhalf\d*\b.*\bfract\s*\('}
