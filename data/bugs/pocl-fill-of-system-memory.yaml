sentence: clEnqueueSVMMemFill crashes on memory that clSVMAlloc did not make, although the device shares all memory
impact: cannot_run
clause: OpenCL API, Shared Virtual Memory, clEnqueueSVMMemFill
family: pocl
seen_on: ["7.1"]
check: clahe/shared_memory/host.memory=svm_system/host.queue=in_order/plain/strict
signatures:
  - {checks: [clahe/shared_memory/host.memory=svm_system/*], error: {signal: 11}, phase: run}
