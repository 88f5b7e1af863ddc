sentence: step gives 0 where an argument is NaN, though x < edge does not hold
impact: rare_inputs
clause: OpenCL C, Common Functions
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: builtin/step_of_nan/plain/default
calls:
  - {functions: [step, step_with_scalar], extreme: [nan], got: [zero]}
construct: {source: '\bstep\s*\('}
