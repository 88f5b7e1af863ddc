sentence: now and then a blocking map returns before an earlier copy in its in-order queue has completed
impact: wrong_results
clause: OpenCL API, Mapping Buffer Objects
family: rusticl
seen_on: ["22.3"]
check: order_commands/waiting/block=blocking_calls/plain/default
varies: true
signatures:
  - checks: [order_commands/waiting/block=blocking_calls/*]
    kinds: [api_rule, values]
    rule: ^a call that must wait for clEnqueueCopyBuffer returned before it had completed
