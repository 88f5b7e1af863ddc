format: 1
name: standard
about: The full tier twice over. A device may lack fp64 and denormals, but not images or work-groups of 256.
tier: full
repeats: 2
required: [lut, sobel, corner_harris, clahe, pyramid_blend]
