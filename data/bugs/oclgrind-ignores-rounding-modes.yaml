sentence: without _sat, conversions to integers ignore _rtp and _rtn
impact: wrong_results
clause: 'OpenCL C, Explicit Conversions: Rounding Modes'
family: oclgrind
seen_on: ["21.10"]
check: builtin/rounding_down_to_char/plain/default
signatures:
  - checks: ["convert/floats_to_integers/form=i*/rounding=rt?/saturate=false/*"]
    output_digests: ["5be374150c0740d6", "d6376e5ce6b53562", "e3692ef6f396603c", "7bd2d7c144e39c99"]
calls:
  - functions: [convert_*char_rtp, convert_*short_rtp, convert_*int_rtp, convert_*long_rtp]
    negative: false
    most_error: 1
  - functions: [convert_char_rtn, convert_short_rtn, convert_int_rtn, convert_long_rtn]
    negative: true
    most_error: 1
construct: {source: '\bconvert_u?(char|short|int|long)[0-9]*_rt[pn]\b'}
evidence:
  - {wrongness: off_by_one}
