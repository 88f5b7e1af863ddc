sentence: commands on a 1D image over a buffer count its texels as bytes, in origins and in the regions of writes and fills
impact: wrong_results
clause: OpenCL API, Reading, Writing and Copying Image Objects
family: rusticl
seen_on: ["22.3"]
check: image_commands/over_buffers/image=1d/plain/default
signatures:
  - {checks: [image_commands/over_buffers/image=1d/*], output_digests: ["675f7c3df958a4cb"]}
  - checks: [limits/images/*/image=1d_buffer/*]
    kinds: [api_rule, values]
    rule: '^[a-z'' ]+ of a 1d_buffer image of 255 texels'
    output_digests: ["c9216da38d3cba3a", "152e9db535a3fb6a", "279b2804b2028f23", "7931adb7c5cf8188"]
  - {checks: [limits/longest_image/block=fill/*], kinds: [api_rule, values], output_digests: ["36acba364d8ca0e4"]}
