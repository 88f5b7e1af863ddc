sentence: a copy between a buffer and any image of a 1D array but the first is refused
impact: cannot_run
clause: OpenCL API, Copying Between Image and Buffer Objects
family: nvidia
seen_on: ["580"]
check: image_commands/kinds/block=to_buffer/image=1d_array/plain/default
signatures:
  - checks: [image_commands/kinds/block=*_buffer/image=1d_array/*, limits/images/block=*_buffer/image=1d_array/*]
    error: {call: {function: ^clEnqueueCopy(BufferToImage|ImageToBuffer)$, code: -30}}
