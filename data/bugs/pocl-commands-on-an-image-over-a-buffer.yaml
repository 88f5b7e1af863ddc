sentence: a fill of a 1D image over a buffer crashes, and so does a copy from one to a buffer
impact: cannot_run
clause: OpenCL API, Filling Image Objects; Copying Between Image and Buffer Objects
family: pocl
seen_on: ["3.1"]
absent_from: ["7.1"]
check: limits/images/block=fill/image=1d_buffer/plain/default
signatures:
  - checks:
      - limits/images/block=fill/image=1d_buffer/*
      - limits/images/block=to_buffer/image=1d_buffer/*
      - limits/longest_image/block=fill/*
    error: {signal: 11}
    phase: run
