sentence: a global offset is cut to a signed 32 bits
impact: wrong_results
clause: OpenCL API, Executing Kernels
family: nvidia
seen_on: ["580"]
check: size_commands/global_ids/block=ids_past_2_gib/plain/default
signatures:
  - {checks: [size_commands/global_ids/*], output_digests: ["251062f4f6dd51f0"]}
  - {checks: [limits/launches/block=ids_past_31_bits/*], kinds: [api_rule, values], output_digests: ["ce40f44f9ac77b1a"]}
  - {checks: [limits/launches/block=ids_past_32_bits/*], kinds: [api_rule, values], output_digests: ["5fdfebd7c0c13cba"]}
