sentence: the slice pitch of an image that uses a host pointer is ignored
impact: wrong_results
clause: OpenCL API, Image Descriptor
family: nvidia
seen_on: ["580"]
check: image_commands/pitched_host_pointers/block=use_host_pointer/image=3d/plain/default
signatures:
  - {checks: [image_commands/pitched_host_pointers/block=use_host_pointer/*], output_digests: ["6469cab1059c39ce"]}
