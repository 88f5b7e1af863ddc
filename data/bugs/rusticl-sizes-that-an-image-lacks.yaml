sentence: clGetImageInfo gives a height for 1D images, and a slice pitch for images without slices
impact: wrong_results
clause: OpenCL API, Image Object Queries
family: rusticl
seen_on: ["22.3"]
check: function_commands/images/block=image_queries/plain/default
signatures:
  - checks: [function_commands/images/block=image_queries/*]
    kinds: [api_rule]
    rule: '^clGetImageInfo gave 1 and not 0 for CL_IMAGE_HEIGHT of a 1d image; clGetImageInfo gave 52 and not 0 for CL_IMAGE_SLICE_PITCH of a 1d image; clGetImageInfo gave 364 and not 0 for CL_IMAGE_SLICE_PITCH of a 2d image; clGetImageInfo gave 1 and not 0 for CL_IMAGE_HEIGHT of a 1d_array image; clGetImageInfo gave 14400 and not 0 for CL_IMAGE_SLICE_PITCH of a 2d image$'
