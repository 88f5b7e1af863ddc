sentence: the options -cl-single-precision-constant, -cl-fast-relaxed-math and -Werror are ignored
impact: wrong_results
clause: OpenCL API, Compiler Options
family: oclgrind
seen_on: ["21.10"]
check: build_option/compiler/option=single_precision_constant/plain/default
signatures:
  - checks: [build_option/compiler/*]
    output_digests: ["944f17838f5b8182", "31a54f2efef9ffaa"]
  - {checks: [option_refusal/refusals/refusal=warning*], kinds: [api_rule], rule: accepted a program}
