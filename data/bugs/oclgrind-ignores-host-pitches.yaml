sentence: the pitches of the host memory that an image is made from are ignored
impact: wrong_results
clause: OpenCL API, Image Descriptor
family: oclgrind
seen_on: ["21.10"]
check: image_commands/create_image_2d/plain/default
signatures:
  - checks: [image_commands/pitched_host_pointers/block=copy_host_pointer/*, image_commands/create_image_2d/*]
    output_digests: ["90c75db7fe5b9f39", "f322661502e83015", "2208e1690d065d1f"]
  - checks: [image_commands/pitched_host_pointers/block=use_host_pointer/*]
    kinds: [api_rule, values]
    output_digests: ["f40e475a84057963", "e839fadbd86879df", "c1fe942d29998402"]
  - {checks: [function_commands/images/block=create_image_3d/*], output_digests: ["583b9108c684989b"]}
