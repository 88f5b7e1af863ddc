sentence: image kernels do not build under -cl-std=CL1.2
impact: cannot_run
clause: OpenCL C, Image Read and Write Functions
family: pocl
seen_on: ["7.1"]
absent_from: ["3.1", "5.0", "6.0"]
check: custom/image_functions_in_opencl_c_1_2/custom/default
signatures:
  - checks: [custom/image_functions_in_opencl_c_1_2/*]
    error: build
    log: &undeclared '(undeclared|implicit declaration|no matching function).*(read|write|get)_image'
construct: {options: '-cl-std=CL1\.[12]', source: '\b(read|write|get)_image'}
evidence:
  - {error: build, log: *undeclared}
# Its header declares them only under this macro of OpenCL C 3.0.
workaround: -D__opencl_c_images
