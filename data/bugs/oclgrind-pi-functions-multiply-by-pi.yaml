sentence: sinpi, cospi and tanpi multiply by a rounded pi, so that sinpi(1) is 1.2e-16 and tanpi(0.5) is finite
impact: wrong_results
clause: OpenCL C, Additional Requirements Beyond C99 TC2
family: oclgrind
seen_on: ["21.10"]
check: builtin/sinpi_of_one/plain/default
calls:
  - {functions: [sinpi, cospi, tanpi], x: [ordinary], most_error: 1.0e-8}
  - {functions: [sinpi, cospi, tanpi], x: [huge]}
  - {functions: [tanpi], expected: [huge, infinite], got: [huge]}
construct: {source: '\b(sin|cos|tan)pi\s*\('}
