sentence: x + 0 and x * 0 are folded as if there were no Inf, NaN or -0, and x / 0 stores nothing
impact: wrong_results
clause: OpenCL C, Relative Error as ULPs
family: rusticl
seen_on: ["22.3"]
check: builtin/adding_a_constant_zero/plain/strict
signatures:
  - checks: [build_option/*]
    output_digests: ["e0113b7344c4a1be", "6baa5806020c0ef8", "f03e34ab8845c844"]
calls:
  - {functions: [add, multiply], constants: true, y: [zero], got: [zero], expected: [zero, nan]}
  # An unwritten result keeps its poison.
  - {functions: [divide, half_divide], constants: true, y: [zero], got: [huge, nan]}
construct: {source: '[*/]\s*0\.0*f?\s*[;,)]'}
