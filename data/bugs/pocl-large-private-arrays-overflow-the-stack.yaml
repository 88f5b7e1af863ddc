sentence: a kernel with a private array of a few kilobytes crashes in the large groups that the driver chooses
impact: cannot_run
clause: OpenCL API, Executing Kernels
link: https://github.com/pocl/pocl/issues/1213
family: pocl
seen_on: ["3.1", "7.1"]
check: custom/histogram_for_each_item/custom/default
signatures:
  - checks: [custom/histogram_for_each_item/*, generated/*/seed=2945/*, generated/*/seed=3137/*, generated/*/seed=4132/*]
    error: {signal: 11}
    phase: run
shrunk_programs:
  - {has: [crash, large private array, thousands of items]}
