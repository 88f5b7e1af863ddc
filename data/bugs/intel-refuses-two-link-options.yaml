sentence: clLinkProgram refuses -cl-no-signed-zeros and -cl-no-subgroup-ifp
impact: cannot_run
clause: OpenCL API, Program Linking Options
family: intel_cpu
seen_on: ["2026.2"]
check: build_option/linker/option=no_signed_zeros/plain/default
signatures:
  - checks: [build_option/linker/option=no_signed_zeros/*, build_option/linker/option=no_subgroup_ifp/*]
    error: {call: {function: clLinkProgram, code: -67}}
