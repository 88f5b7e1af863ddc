sentence: a function that changes a struct passed by value changes its caller's struct
impact: wrong_results
clause: C99, Function calls
family: rusticl
seen_on: ["22.3"]
check: custom/struct_passed_by_value/custom/default
varies: true
signatures:
  - {checks: [generated/*/seed=2815/*], most_wrong: 192}
  - {checks: [code_shape/loops/*/shape=structs/*], most_wrong: 384}
  - {checks: [custom/struct_passed_by_value/*], output_digests: ["a7fe0019ab6ca7d6"]}
construct: {source: '(?s)\bstruct\b.*\w\.\w+(\[[^;]*\])?\s*[-+*|&^]?=[^=].*kernel\s+void'}
shrunk_programs:
  - {has: [fail, struct passed to a function]}
