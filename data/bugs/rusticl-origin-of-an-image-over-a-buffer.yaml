sentence: the origin of a write to a 1D image over a buffer is counted in bytes, not in texels
impact: wrong_results
clause: OpenCL API, Reading, Writing and Copying Image Objects
family: rusticl
seen_on: ["22.3"]
check: image_commands/over_buffers/image=1d/plain/default
signatures:
  - {checks: [image_commands/over_buffers/image=1d/*], output_digests: ["675f7c3df958a4cb"]}
