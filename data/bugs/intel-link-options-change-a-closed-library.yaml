sentence: a link with -cl-fast-relaxed-math loosens a library that was made without -enable-link-options
impact: rare_inputs
clause: OpenCL API, Program Linking Options
family: intel_cpu
seen_on: ["2026.2"]
check: build_option/linker/option=library/plain/default
signatures:
  - checks: [build_option/linker/option=library/*]
    output_digests: ["14c595a2deed67a7"]
