sentence: a map of a 1D image over a host pointer gives other memory
impact: wrong_results
clause: OpenCL API, Mapping Image Objects
family: rusticl
seen_on: ["22.3"]
check: image_commands/pitched_host_pointers/block=use_host_pointer/image=1d/plain/default
signatures:
  - checks: [image_commands/pitched_host_pointers/block=use_host_pointer/image=1d/*]
    kinds: [api_rule, values]
    output_digests: ["d10507e4d78fd6d4"]
