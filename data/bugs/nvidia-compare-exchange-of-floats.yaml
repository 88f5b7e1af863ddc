sentence: atomic_compare_exchange of an atomic_float or an atomic_double does not link
impact: cannot_run
clause: OpenCL C, The atomic_compare_exchange Functions
family: nvidia
seen_on: ["580"]
check: c11_atomics/types/form=work_group/type=f32/plain/default
signatures:
  - checks: [c11_atomics/*type=f32/*, c11_atomics/*type=f64/*]
    error: build
    log: Unresolved extern function .*atomic_compare_exchange
