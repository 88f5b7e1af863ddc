sentence: a kernel that changes a small struct or union argument under a condition ends in an error
impact: cannot_run
clause: OpenCL API, Setting Kernel Arguments
family: nvidia
seen_on: ["580"]
check: custom/choice_between_union_arguments/custom/default
signatures:
  - checks: [custom/choice_between_union_arguments/*]
    error: {call: {function: ^clGetEventInfo$, code: -9999}}
shrunk_programs:
  - {has: [error, struct argument]}
