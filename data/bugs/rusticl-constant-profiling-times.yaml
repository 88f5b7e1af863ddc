sentence: every command has the same constant profiling times
impact: wrong_results
clause: OpenCL API, Profiling Operations on Memory Objects and Kernels
family: rusticl
seen_on: ["22.3"]
check: event_times/in_order/plain/strict
signatures:
  - {checks: [event_times/in_order/*], kinds: [event_times], output_digests: ["94a4b556dcd85f54"]}
