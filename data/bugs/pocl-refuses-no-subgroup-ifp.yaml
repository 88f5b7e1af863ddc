sentence: the option -cl-no-subgroup-ifp is refused
impact: cannot_run
clause: OpenCL API, Optimization Options
family: pocl
seen_on: ["3.1"]
check: build_option/compiler/option=no_subgroup_ifp/plain/default
absent_from: ["7.1"]
signatures:
  - {checks: [build_option/compiler/option=no_subgroup_ifp/*], error: build, log: Invalid build option}
  - checks: [build_option/linker/option=no_subgroup_ifp/*]
    error: {call: {function: clLinkProgram, code: -67}}
