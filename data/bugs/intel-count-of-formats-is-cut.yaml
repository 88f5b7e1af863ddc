sentence: clGetSupportedImageFormats counts only the formats that it has room for
impact: wrong_results
clause: OpenCL API, Querying List of Supported Image Formats
family: intel_cpu
seen_on: ["2026.2"]
check: function_commands/images/block=image_formats/plain/default
signatures:
  - checks: [function_commands/images/block=image_formats/*]
    kinds: [api_rule]
    rule: '^clGetSupportedImageFormats gave different counts$'
