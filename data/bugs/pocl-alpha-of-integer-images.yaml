sentence: read_imagei and read_imageui give a CL_R or CL_RG image an alpha of 0, not 1
impact: wrong_results
clause: OpenCL C, Mapping Image Channels to Color Values
link: https://github.com/pocl/pocl/pull/2255
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: image_read/missing_components_of_integers/plain/strict
signatures:
  - checks: [image_read/missing_components_of_integers/*]
    output_digests: ["0e5dab8d134c9706"]
  - checks: [image_load/missing_components_of_integers/order=r*]
    output_digests: ["15ee65d770964237", "fb1267d6d9a75557", "8b0f905c776a098b", "b8090e47748f30d6"]
construct: {image: '^CL_RG?/CL_(UN)?SIGNED_INT', source: '\bread_imageu?i\b'}
evidence:
  - {expected: '^1(\.0)?$', actual: '^0(\.0)?$'}
