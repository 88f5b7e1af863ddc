sentence: the items of a group share one copy of a struct argument, and see each other's changes
impact: wrong_results
clause: 'OpenCL C, Address Space Qualifiers: Inference'
family: pocl
seen_on: ["3.1", "5.0", "6.0", "7.1"]
check: custom/changed_struct_argument/custom/default
# The results follow the order in which items run, which may depend on the processor.
signatures:
  - {checks: [generated/*/seed=2815/*], most_wrong: 75}
  - {checks: [generated/*/seed=2824/*], most_wrong: 705}
  - {checks: [generated/*/seed=3797/*], most_wrong: 368}
  - {checks: [generated/*/seed=4335/*], most_wrong: 522}
  - {checks: [custom/choice_between_union_arguments/*], most_wrong: 3}
  - {checks: [code_shape/*/shape=struct_argument/*], most_wrong: 384}
  - {checks: [code_shape/*/shape=struct_argument/*], output_digests: ["482f2b6d3f74acfa", "e95028b92bf1cf79"]}
  - {checks: [custom/changed_struct_argument/*], most_wrong: 3}
construct: {source: '(?s)\bstruct\b.*kernel\s+void[^{]*[(,]\s*(struct\s+)?\w+\s+\w+\s*[,)].*\w\.\w+(\[[^;]*\])?\s*[-+*|&^]?=[^=]'}
shrunk_programs:
  - {has: [fail, struct argument]}
