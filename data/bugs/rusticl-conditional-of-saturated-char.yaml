sentence: a conditional whose value is a saturating conversion to char crashes
impact: cannot_run
clause: OpenCL C, Ternary Selection Operator
family: rusticl
seen_on: ["22.3"]
check: custom/select_after_saturating_to_char/custom/default
signatures:
  - {checks: [custom/select_after_saturating_to_char/*], error: {signal: 11}, phase: run}
construct: {source: '\?[^;]*\bconvert_char[0-9]*_sat'}
evidence:
  - {error: {signal: 11}}
