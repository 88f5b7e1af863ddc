sentence: a kernel cannot be made if a function that must be inlined returns a struct
impact: cannot_run
clause: C99, Function calls
family: oclgrind
seen_on: ["21.10"]
check: custom/struct_from_an_inlined_function/custom/default
signatures:
  - checks: [custom/struct_from_an_inlined_function/*, generated/*/seed=3105/*, generated/*/seed=4082/*]
    error: {call: {function: ^clCreateKernel$, code: -46}}
    log: noalias.scope.decl
shrunk_programs:
  - {has: [error, struct returned]}
