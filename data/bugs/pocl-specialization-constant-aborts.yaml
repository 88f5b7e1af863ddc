sentence: clSetProgramSpecializationConstant aborts on a device without SPIR-V, where it must give CL_INVALID_OPERATION
impact: cannot_run
clause: OpenCL API, OpenCL 3.0 Backwards Compatibility
family: pocl
seen_on: ["3.1"]
check: function_commands/errors/block=absent_spir_v/plain/default
signatures:
  - checks: [function_commands/errors/block=absent_spir_v/*]
    error: {signal: 6}
    phase: run
    log: POclSetProgramSpecializationConstant
