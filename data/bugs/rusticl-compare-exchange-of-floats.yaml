sentence: the compiler aborts on atomic_compare_exchange of an atomic_float
impact: cannot_run
clause: OpenCL C, The atomic_compare_exchange Functions
family: rusticl
seen_on: ["22.3"]
check: c11_atomics/types/form=work_group/type=f32/plain/default
signatures:
  - {checks: [c11_atomics/*type=f32/*], error: {signal: 6}, phase: build, log: OpAtomicCompareExchange}
