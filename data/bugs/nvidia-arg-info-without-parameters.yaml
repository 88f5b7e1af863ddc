sentence: with -cl-kernel-arg-info, a program does not build if one of its kernels has no parameters
impact: cannot_run
clause: OpenCL API, Compiler Options
family: nvidia
seen_on: ["580"]
check: custom/arg_info_without_parameters/custom/default
signatures:
  - checks: [custom/arg_info_without_parameters/*]
    error: build
    log: "Parsing error near '}'"
