sentence: a link with -cl-fast-relaxed-math loosens a library that was made without -enable-link-options
impact: rare_inputs
clause: OpenCL API, Program Linking Options
family: nvidia
seen_on: ["580"]
check: build_option/linker/option=library/plain/default
signatures:
  - checks: [build_option/linker/option=library/*]
    output_digests: ["a8832260f451e95d"]
