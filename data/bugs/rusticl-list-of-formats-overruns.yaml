sentence: clGetSupportedImageFormats writes every format, however little room it is given
impact: wrong_results
clause: OpenCL API, Querying List of Supported Image Formats
family: rusticl
seen_on: ["22.3"]
check: function_commands/images/block=image_formats/plain/default
varies: true
signatures:
  - checks: [function_commands/images/block=image_formats/*]
    most_wrong: 256
