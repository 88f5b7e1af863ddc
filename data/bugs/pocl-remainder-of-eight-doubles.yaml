sentence: with AVX-512, fmod, remainder and remquo of 8 or 16 doubles never end for some arguments
impact: cannot_run
clause: OpenCL C, Math Functions
family: pocl
seen_on: ["3.1", "5.0"]
check: builtin/fmod-full/lanes=8/type=f64/plain/default
signatures:
  - checks:
      - builtin/fmod-full/lanes=8/type=f64/*
      - builtin/fmod-full/lanes=16/type=f64/*
      - builtin/rem*-full/lanes=8/type=f64/*
      - builtin/rem*-full/lanes=16/type=f64/*
    error: timeout
    phase: run
construct: {source: '(?s)\bdouble(8|16)\b.*\b(fmod|remainder|remquo)\s*\('}
evidence:
  - {error: timeout, phase: run}
