sentence: under -cl-opt-disable, a kernel with a sub-group reduction between barriers in a loop does not launch
impact: cannot_run
clause: cl_khr_subgroups
family: pocl
seen_on: ["7.1"]
check: custom/sub_group_reduction_without_the_optimiser/custom/default
signatures:
  - checks: [custom/sub_group_reduction_without_the_optimiser/*, generated/*/seed=2392/*]
    error: {command: -1}
shrunk_programs:
  - {has: [error, sub_group_reduce]}
