sentence: clEnqueueCopyBufferRect between sub-buffers crashes
impact: cannot_run
clause: OpenCL API, Reading, Writing and Copying Buffer Objects
family: pocl
seen_on: ["3.1", "5.0", "6.0"]
check: buffer_commands/sub_buffers/block=sub_buffer_rect_copy/plain/default
signatures:
  - {checks: [buffer_commands/sub_buffers/block=sub_buffer_rect_copy/*], error: {signal: 11}, phase: run}
