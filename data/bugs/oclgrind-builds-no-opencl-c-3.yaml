sentence: OpenCL C 3.0 is listed, but nothing builds with -cl-std=CL3.0
impact: cannot_run
clause: OpenCL API, Options Controlling the OpenCL C Version
link: https://github.com/jrprice/Oclgrind/commit/42eeea381264fc4050a6c5ac423c7fa55359373a
family: oclgrind
seen_on: ["21.10"]
check: build_commands/versions/block=opencl_c_3_0/plain/default
signatures:
  - {checks: [build_commands/versions/block=opencl_c_3_0/*], error: build, log: &features are set to different values}
  - {checks: [limits/image_arguments/block=read_write_images/*], error: build, log: *features}
  - checks: [bit_functions/*, c11_*, feature_macros/*, linear_ids/*, option_refusal/refusals/refusal=uneven_groups/*]
    error: build
    log: *features
construct: {options: '-cl-std=CL3\.0'}
evidence:
  - {error: build, log: *features}
