sentence: the CLK_ADDRESS_CLAMP border of a CL_R image has an alpha of 0, not 1
impact: wrong_results
clause: OpenCL C, Determining the Border Color or Value
link: https://github.com/pocl/pocl/pull/2255
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: image_read/border_colour_without_alpha/plain/strict
signatures:
  - checks: [image_read/border_colour_without_alpha/*]
    output_digests: ["f3c5576f911e38ef"]
construct: {image: '^CL_RG?/', clamps: true}
evidence:
  - {expected: '^1(\.0)?$', actual: '^0(\.0)?$'}
  - {expected: ^255$, actual: ^0$}
