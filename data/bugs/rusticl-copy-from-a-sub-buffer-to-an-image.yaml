sentence: a copy from a sub-buffer into an image takes the wrong bytes
impact: wrong_results
clause: OpenCL API, Copying Between Image and Buffer Objects
family: rusticl
seen_on: ["22.3"]
check: image_commands/sub_buffer_copies/block=from_sub_buffer/plain/default
varies: true
signatures:
  # The 144 bytes of the region, as they are read back and as a kernel sees them.
  - {checks: [image_commands/sub_buffer_copies/block=from_sub_buffer/*], most_wrong: 288}
