sentence: CL_R and CL_A images of CL_HALF_FLOAT are never written, and reads give garbage
impact: wrong_results
clause: OpenCL C, Conversion Rules for Half-Precision Floating-Point Channel Data Type
family: pocl
seen_on: ["3.1", "5.0", "6.0"]
absent_from: ["7.1"]
check: custom/write_to_one_channel_of_halves/custom/default
varies: true
signatures:
  # One value for each texel.
  - checks: [image_load/float_formats*/order=r/type=half/*, image_load/float_formats*/order=a/type=half/*]
    most_wrong: 432
  - {checks: [read_write_image/texels/order=r/type=half_float/*], most_wrong: 192}
  - checks: [image_store/float_formats*/values=half/*]
    output_digests: ["0ab034d94602a8d1"]
  - checks: [custom/write_to_one_channel_of_halves/*]
    output_digests: ["06be8e636f032db7"]
construct: {image: '^CL_[RA]/CL_HALF_FLOAT$'}
# Any wrong value will do, since no access to such an image works.
evidence:
  - {kinds: [values, unwritten]}
