sentence: a map of a 1D image array gives the wrong texels
impact: wrong_results
clause: OpenCL API, Mapping Image Objects
family: rusticl
seen_on: ["22.3"]
check: image_commands/kinds/block=map/image=1d_array/plain/default
signatures:
  - {checks: [image_commands/kinds/block=map/image=1d_array/*], output_digests: ["2d57a03cb954a4b6"]}
  - checks: [limits/images/block=map_*/image=1d_array/*]
    kinds: [api_rule, values]
    output_digests: ["fd0890531dfaa8d8", "24f52cb194e6dc78"]
