sentence: a kernel crashes if it indexes an array in a struct argument at run time
impact: cannot_run
clause: OpenCL API, Setting Kernel Arguments
family: rusticl
seen_on: ["22.3"]
check: custom/changed_struct_argument/custom/default
signatures:
  - checks: [generated/*/seed=2799/*]
    error: {signal: 11}
    phase: run
  - checks:
      - launch_commands/arguments/block=struct_arguments/*
      - code_shape/*/shape=struct_argument/*
      - custom/changed_struct_argument/*
    error: {signal: 11}
    phase: run
construct: {source: '(?s)\bstruct\b[^}]*\[.*kernel\s+void.*\w\.\w+\[\s*[a-z_]'}
evidence:
  - {error: {signal: 11}, phase: run}
shrunk_programs:
  - {has: [crash, struct argument]}
