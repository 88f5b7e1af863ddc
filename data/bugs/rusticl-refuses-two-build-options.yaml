sentence: nothing builds with -g or -cl-no-subgroup-ifp
impact: cannot_run
clause: OpenCL API, Compiler Options
family: rusticl
seen_on: ["22.3"]
check: build_option/compiler/option=debug/plain/default
signatures:
  - checks: [build_option/compiler/option=debug/*, build_option/compiler/option=no_subgroup_ifp/*]
    error: build
    log: Couldn't create Clang invocation
