format: 1
name: standard
about: The full tier twice over. A device may lack optional features such as fp64, but not images.
tier: full
repeats: 2
required: [lut, sobel, corner_harris, clahe, pyramid_blend]
