sentence: atomic_flag_clear leaves a flag in global memory set
impact: wrong_results
clause: OpenCL C, The atomic_flag_clear Functions
family: rusticl
seen_on: ["22.3"]
check: c11_order/flags/form=work_group/plain/default
signatures:
  - checks: [c11_order/*form=work_group/*]
    output_digests: ["e8f0057d7b44d55d"]
