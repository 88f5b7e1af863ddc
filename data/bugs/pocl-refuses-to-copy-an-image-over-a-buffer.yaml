sentence: clEnqueueCopyImage refuses a 1D image over a buffer
impact: cannot_run
clause: OpenCL API, Reading, Writing and Copying Image Objects
family: pocl
seen_on: ["3.1"]
absent_from: ["7.1"]
check: limits/images/block=copy_to/image=1d_buffer/plain/default
signatures:
  - checks: [limits/images/block=copy_*/image=1d_buffer/*]
    error: {call: {function: ^clEnqueueCopyImage$, code: -38}}
