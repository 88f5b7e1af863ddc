sentence: a program without -cl-std is compiled as OpenCL C 3.0, not as the highest 1.x
impact: cannot_run
clause: OpenCL API, Options Controlling the OpenCL C Version
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: build_commands/default_version/plain/default
signatures:
  - {checks: [build_commands/default_version/*], error: build, log: 'this is not compiled as OpenCL C 1\.2'}
construct: {source: __OPENCL_C_VERSION__}
