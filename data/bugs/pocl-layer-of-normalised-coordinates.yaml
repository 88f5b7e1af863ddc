sentence: with normalised coordinates, the wrong layer of an image array is read
impact: wrong_results
clause: OpenCL C, Image Coordinates
family: pocl
seen_on: ["3.1"]
absent_from: ["5.0", "6.0", "7.1"]
check: image_sample/normalized_layers/sampler=normalized_edge/plain/strict
signatures:
  - checks: [image_sample/normalized_layers/*]
    output_digests: ["a9633d8c06716ee0", "b163a1e0840380d7", "d4fe85aaec21704a", "44efb5756e81191a"]
  - checks: [image_sample/normalized_layers_of_floats/filter=nearest/*]
    output_digests: ["35c6149670d0ce2c", "46ed6c2e2ef0c292", "f3660bd879d90e14", "caf2517e8c7e697b",
                     "f9fa2214551106ac", "e114891ea4c6847b", "ce37d93b63898079", "693404c0ab1b7a8e"]
  # The filter's last bits depend on the processor.
  - checks: [image_sample/normalized_layers_of_floats/filter=linear/*]
    most_wrong: 564
construct: {source: '(?s)image[12]d_array_t.*sampler_t|sampler_t.*image[12]d_array_t'}
