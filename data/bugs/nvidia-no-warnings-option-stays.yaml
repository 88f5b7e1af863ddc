sentence: once a program was built with -w, -Werror does nothing in that process
impact: wrong_results
clause: OpenCL API, Compiler Options
family: nvidia
seen_on: ["580"]
check: option_refusal/refusals/refusal=warning_after_no_warnings/plain/default
signatures:
  - {checks: [option_refusal/refusals/refusal=warning_after_no_warnings/*], kinds: [api_rule], rule: accepted a program}
