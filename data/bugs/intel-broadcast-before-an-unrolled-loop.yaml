sentence: sub_group_broadcast in a loop gives wrong values if a loop with an unroll count comes after it
impact: wrong_results
clause: cl_intel_subgroups, sub_group_broadcast
family: intel_cpu
seen_on: ["2026.2"]
check: custom/broadcast_before_an_unrolled_loop/custom/default
signatures:
  - {checks: [custom/broadcast_before_an_unrolled_loop/*], output_digests: [d7116889be79b377]}
shrunk_programs:
  - {has: [fail, sub_group_broadcast, "#pragma unroll", nested loops]}
