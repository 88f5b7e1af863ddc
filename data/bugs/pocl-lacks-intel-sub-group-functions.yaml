sentence: cl_intel_subgroups is listed, but some of its block reads, block writes and shuffles are missing
impact: cannot_run
clause: cl_intel_subgroups
link: https://github.com/pocl/pocl/pull/1510
family: pocl
seen_on: ["5.0", "6.0", "7.1"]
check: sub_group_block/copies/direction=read/lanes=1/memory=buffer/src.depth=u32/plain/strict
signatures:
  - checks: [sub_group_block/*, sub_group/*function=intel_shuffle_up/*, sub_group/*function=intel_shuffle_down/*]
    error: build
    log: &missing intel_sub_group_(block_read|block_write|shuffle_up|shuffle_down)
construct: {source: *missing}
evidence:
  - {error: build, log: *missing}
