sentence: a map of a 1D image over a buffer gives memory that has nothing to do with the buffer
impact: wrong_results
clause: OpenCL API, Mapping Image Objects
family: rusticl
seen_on: ["22.3"]
check: limits/images/block=map_read/image=1d_buffer/plain/default
# What that memory holds is chance, so the number of wrong bytes is too.
varies: true
signatures:
  - checks: [limits/images/block=map_*/image=1d_buffer/*]
    kinds: [api_rule, values]
    rule: 'a map of all of a 1d_buffer image of 255 texels of 4 bytes: byte [01] '
