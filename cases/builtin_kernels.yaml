format: 1
about: >-
  Built-in functions share kernels, and one whose kernel does not build is judged in a kernel of its own. These cases
  answer for the shared kernels, so that a compiler which refuses a large one does not go unnoticed.
anchors:
  kernel: &kernel {op: builtin, math: [default], matrix: {lanes: [1, 4]}}
  whole: &whole {type: f32, values: few, shared: true, whole_kernel: true}
cases:
  - {<<: *kernel, name: kernel_of_trigonometry, params: {<<: *whole, function: atan}}
  - {<<: *kernel, name: kernel_of_powers, params: {<<: *whole, function: sqrt}}
  - {<<: *kernel, name: kernel_of_curves, params: {<<: *whole, function: asinh}}
  - {<<: *kernel, name: kernel_of_approximations, params: {<<: *whole, function: native_sqrt}}
  - {<<: *kernel, name: kernel_of_arithmetic, params: {<<: *whole, function: add}}
  - {<<: *kernel, name: kernel_of_integers, params: {<<: *whole, function: popcount, type: u8}}
  - {<<: *kernel, name: kernel_of_conversions, params: {<<: *whole, function: convert_float}}
  - {<<: *kernel, name: kernel_of_storage, params: {<<: *whole, function: vstore_half}}
  - {<<: *kernel, name: kernel_of_pointers, params: {<<: *whole, function: modf_whole_global}}
  - name: kernel_of_constants
    op: builtin
    math: [strict]
    params: {<<: *whole, function: fabs, known: all}
  - name: kernel_of_relaxed_math
    op: builtin
    math: [relaxed]
    params: {<<: *whole, function: atan, values: everyday}
