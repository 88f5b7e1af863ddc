sentence: a copy between an image and a sub-buffer crashes
impact: cannot_run
clause: OpenCL API, Copying Between Image and Buffer Objects
family: pocl
seen_on: ["3.1", "5.0", "6.0"]
check: image_commands/sub_buffer_copies/block=from_sub_buffer/plain/default
signatures:
  - {checks: [image_commands/sub_buffer_copies/*], error: {signal: 11}, phase: run}
