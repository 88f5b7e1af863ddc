sentence: clLinkProgram refuses the math options for a program
impact: cannot_run
clause: OpenCL API, Program Linking Options
family: pocl
seen_on: ["3.1", "7.1"]
check: build_option/linker/option=math/plain/default
signatures:
  - checks: [build_option/linker/option=math/*, build_option/linker/option=no_signed_zeros/*, build_option/linker/option=library/*, build_option/linker/option=open_library/*]
    error: {call: {function: clLinkProgram, code: -67}}
