format: 1
about: The built-in functions that are about items and their groups. docs/reference/building-blocks.md says what is demanded of each.
anchors:
  operands: &operands
    a: {pattern: noise, size: [70, 3], depth: i32, seed: 1}
    b: {pattern: noise, size: [70, 3], depth: i32, seed: 2}
  functions: &functions [inc, dec, add, sub, min, max, and, or, xor, xchg, cmpxchg]
  words: &words
    src: {pattern: noise, size: [64, 8], depth: i32}
  sub_group_functions: &sub_group_functions
    [ids, barrier, all, any, broadcast, reduce_add, reduce_min, reduce_max,
     scan_inclusive_add, scan_inclusive_min, scan_inclusive_max, scan_exclusive_add, scan_exclusive_min, scan_exclusive_max,
     shuffle, shuffle_xor, shuffle_up, shuffle_down, intel_shuffle, intel_shuffle_xor, intel_shuffle_up, intel_shuffle_down]
cases:
  - name: ranks
    op: work_items
    matrix:
      range:
        line: {groups: [5], local: [3], dimension: 0}
        shifted_plane: {groups: [3, 2], local: [4, 2], offset: [5, 70000], dimension: 1}
        shifted_box: {groups: [2, 3, 4], local: [3, 1, 2], offset: [1, 2, 3], dimension: 2}

  - name: unused_dimension
    about: Past the last dimension a size is 1 and an id is 0.
    op: work_items
    params: {groups: [5], local: [3]}
    matrix:
      dimension: [2, 3]

  - name: every_function
    op: atomic_returns
    inputs: *operands
    matrix:
      function: *functions
      space: [local, global]
      words:
        i32: {}
        u32: {a.depth: u32, b.depth: u32}
        i64: {a.depth: i64, b.depth: i64}
        u64: {a.depth: u64, b.depth: u64}

  - name: exchanged_floats
    op: atomic_returns
    inputs:
      a: {pattern: noise, size: [70, 3], depth: i32, range: [8388608, 2139095039], seed: 1}
      b: {pattern: noise, size: [70, 3], depth: i32, range: [-2139095040, -8388609], seed: 2}
    params: {function: xchg_float}
    matrix:
      space: [local, global]

  - name: wrapping
    op: atomic_returns
    inputs:
      a: {values: [0, -1, 2147483647, -2147483648], depth: i32}
      b: {values: [1, 1, 1, -1], depth: i32}
    matrix:
      function: [inc, dec, add, sub]
      space: [local, global]

  - name: more_functions
    op: atomics
    inputs:
      src: {pattern: noise, size: [21, 5], depth: i16}
    matrix:
      function: [dec, sub, and, or, xchg]
      space: [local, global]

  - name: wide_counters
    op: atomics
    inputs:
      src: {pattern: noise, size: [37, 21], depth: u64}
    params: {space: global}
    matrix:
      function: [add, min, cmpxchg]

  - name: folded_groups
    about: The form that a device gets if it does not allow the whole group.
    op: barrier
    inputs:
      src: {pattern: noise, size: [50, 3], depth: i32}
    params: {group: 15, rounds: 5}
    variants: [folded]
    matrix:
      space: [local, global]

  - name: rows
    op: async_copy
    inputs:
      src: {pattern: noise, size: [124, 3]}
    matrix:
      element:
        uchar: {lanes: 1}
        float3: {lanes: 3, src.depth: f32}
      copy:
        whole: {}
        stride_1: {stride: 1}
        stride_3: {stride: 3}

  - name: integers
    op: sub_group
    inputs: *words
    params: {type: i32, group: 64}
    matrix:
      function: *sub_group_functions

  - name: short_last_sub_group
    op: sub_group
    inputs: *words
    params: {type: i32, group: 21}
    matrix:
      function: [ids, all, reduce_min, scan_inclusive_add]

  - name: floats
    op: sub_group
    inputs: *words
    params: {type: f32, group: 64}
    matrix:
      function: [broadcast, reduce_add, reduce_max, intel_shuffle]

  - name: copies
    op: sub_group_block
    inputs:
      src: {pattern: noise, size: [64, 16], depth: u32}
    matrix:
      src.depth: [u32, u16]
      direction: [read, write]
      memory: [buffer, image]
      lanes: [1, 2, 4, 8]

  - name: old_names
    op: atomic_returns
    tier: full
    inputs: *operands
    params: {old_names: true}
    matrix:
      function: *functions
      space: [local, global]
      words:
        i32: {}
        u32: {a.depth: u32, b.depth: u32}

  - name: every_word
    op: atomics
    tier: full
    inputs:
      src: {pattern: noise, size: [21, 5], depth: i32}
    matrix:
      src.depth: [i32, u32, i64, u64]
      function: *functions
      space: [local, global]

  - name: every_element
    op: async_copy
    tier: full
    inputs:
      src: {pattern: noise, size: [592, 3]}
    matrix:
      src.depth: [u8, i16, u32, i64, f16, f32, f64]
      lanes: [1, 2, 3, 4, 8, 16]
      copy:
        whole: {}
        stride_5: {stride: 5}

  - name: every_type
    op: sub_group
    tier: full
    inputs: *words
    params: {group: 100}
    matrix:
      type: [u32, i64, u64, f16, f32, f64]
      function: [broadcast, reduce_add, reduce_min, reduce_max, scan_inclusive_add, scan_inclusive_min, scan_inclusive_max,
                 scan_exclusive_add, scan_exclusive_min, scan_exclusive_max, shuffle, intel_shuffle, intel_shuffle_down]
