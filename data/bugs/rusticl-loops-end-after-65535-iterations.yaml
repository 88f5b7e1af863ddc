sentence: on llvmpipe a work item's loops end silently after 65,535 iterations in all
impact: wrong_results
clause: C99, The for statement
family: rusticl
seen_on: ["22.3"]
check: long_loop/past_65535_iterations/loops=single/plain/strict
signatures:
  - {checks: [long_loop/past_65535_iterations/*], output_digests: ["6b53b4fbe11f63e8", "b341ea74ec52ef74"]}
construct: {source: '\b(for|while)\s*\('}
# A count that stopped there.
evidence:
  - {actual: '^6553[4-6](\.0)?$'}
