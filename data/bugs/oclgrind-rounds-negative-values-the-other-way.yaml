sentence: without _sat, conversions to integers swap _rtp and _rtn for negative values
impact: wrong_results
clause: 'OpenCL C, Explicit Conversions: Rounding Modes'
family: oclgrind
seen_on: ["21.10"]
check: builtin/rounding_down_to_char/plain/default
signatures:
  - checks: ["convert/floats_to_integers/form=i*/rounding=rt?/saturate=false/*"]
    output_digests: ["5be374150c0740d6", "d6376e5ce6b53562", "e3692ef6f396603c", "7bd2d7c144e39c99"]
calls:
  - {functions: [convert_*char_rtn, convert_*short_rtn, convert_*int_rtn, convert_*long_rtn], negative: true, most_error: 1}
  - {functions: [convert_char_rtp, convert_short_rtp, convert_int_rtp, convert_long_rtp], negative: true, most_error: 1}
  # One step below the type's range wraps.
  - {functions: [convert_uchar_rtp, convert_ushort_rtp, convert_uint_rtp, convert_ulong_rtp], negative: true, x_between: [0, 1]}
  - {functions: [convert_char_rtp], negative: true, x_between: [1, 129], most_wrong: 400}
  - {functions: [convert_short_rtp], negative: true, x_between: [1, 32769], most_wrong: 430}
construct: {source: '\bconvert_u?(char|short|int|long)[0-9]*_rt[pn]\b'}
evidence:
  - {wrongness: off_by_one, expected: '^(-|0$)'}
shrunk_programs:
  - {has: [fail, rounding mode]}
