sentence: a write to dst[x / 4] goes to other elements, where x is 4 times the global id
impact: wrong_results
clause: OpenCL C, Arithmetic Operators
family: intel_cpu
seen_on: ["2025.3", "2026.2"]
check: custom/index_multiplied_and_divided/custom/default
signatures:
  - {checks: [custom/index_multiplied_and_divided/*], output_digests: ["825cabf05f2377d9"]}
construct: {source: '(?s)get_global_id\s*\(\s*0\s*\)\s*(\*|<<).*\[[^\]]*(/|>>)\s*\d'}
evidence:
  - {kinds: [values, unwritten, stray_write], wrongness: unwritten}
