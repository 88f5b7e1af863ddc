sentence: a kernel that calls the work-item functions in a loop over the dimensions does not launch
impact: cannot_run
clause: OpenCL C, Work-Item Functions
family: pocl
seen_on: ["7.1"]
absent_from: ["3.1", "5.0", "6.0"]
check: launch_commands/work_items/block=variable_dimension/plain/default
signatures:
  - {checks: [launch_commands/work_items/block=variable_dimension/*], error: {command: -1}, phase: run}
construct: {source: '\bget_(global|local|group|num)_\w+\s*\(\s*[a-z_]'}
evidence:
  - {error: {command: -1}}
