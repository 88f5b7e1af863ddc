sentence: the options -cl-uniform-work-group-size and -cl-no-subgroup-ifp are refused
impact: cannot_run
clause: OpenCL API, Optimization Options
family: nvidia
seen_on: ["580"]
check: build_option/compiler/option=uniform_work_group_size/plain/default
signatures:
  - checks: [build_option/compiler/option=uniform_work_group_size/*, build_option/compiler/option=no_subgroup_ifp/*]
    error: build
    log: Don't understand command line argument
  - checks: [build_option/linker/option=no_subgroup_ifp/*]
    error: {call: {function: clLinkProgram, code: -17}}
