sentence: the last cases of a long switch do nothing
impact: wrong_results
clause: C99, The switch statement
family: rusticl
seen_on: ["22.3"]
check: custom/switch_with_a_hundred_cases/custom/default
signatures:
  - {checks: [custom/switch_with_a_hundred_cases/*], output_digests: ["dff9708bd862e6a8"]}
construct: {source: '(?s)(\bcase\b.*?){64}'}
evidence:
  - {wrongness: unwritten}
