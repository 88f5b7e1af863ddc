sentence: the compiler crashes on a private const array of bytes that is indexed at run time
impact: cannot_run
clause: C99, Array subscripting
family: rusticl
seen_on: ["22.3"]
check: custom/private_table/custom/default
signatures:
  - {checks: [custom/private_table/*], error: {signal: 11}, phase: build}
construct: {source: '\bconst\s+u?char\s+\w+\s*\['}
evidence:
  - {error: {signal: 11}, phase: build}
