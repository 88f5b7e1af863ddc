sentence: a quoted folder after -I is not understood, so darktable builds no kernel
impact: cannot_run
clause: OpenCL API, Preprocessor Options
link: https://github.com/pocl/pocl/commit/e3c126b2662728b3c843c34cf3485f7c0a1a58f7
family: pocl
seen_on: ["3.1"]
absent_from: ["5.0", "6.0", "7.1"]
check: build_commands/quoted_include_path/block=quoted_include/plain/default
signatures:
  - checks: [build_commands/quoted_include_path/*, build_commands/no_space_after_i/block=joined_quoted_include/*, "*/host.program=quoted_include_path/*"]
    error: build
    log: &not_found "'.*' file not found"
construct: {options: '-I ?"'}
evidence:
  - {error: build, log: *not_found}
