# Drivers that have less room than they claim. src/faults/thresholds.rs says what each value of `threshold` does.

- {name: long-read-cut, kind: driver, about: A read moves at most 48 MiB., threshold: {of: read_bytes, at: 50331648}, try_first: limits/transfers}
- {name: long-copy-cut, kind: driver, about: A copy moves at most 48 MiB., threshold: {of: copy_bytes, at: 50331648}, try_first: limits/transfers}
- {name: map-offset-of-25-bits, kind: driver, about: The offset of a map wraps at 32 MiB., threshold: {of: map_offset, at: 33554432}, try_first: limits/transfers}
- {name: rect-rows-of-16-bits, kind: driver, about: 'A rectangle has at most 65,535 rows.', threshold: {of: rect_rows, at: 65535}, try_first: limits/rectangles}
- {name: wide-image-copy-cut, kind: driver, about: 'A copy between images moves at most 8,192 columns.', threshold: {of: image_width, at: 8192}, try_first: limits/images}
- {name: last-slice-not-filled, kind: driver, about: 'A fill reaches 2,047 slices of an image.', threshold: {of: image_slices, at: 2047}, try_first: limits/images}
- {name: groups-in-y-of-16-bits, kind: driver, about: 'A launch has at most 65,535 groups along y.', threshold: {of: groups_in_y, at: 65535}, try_first: limits/launches}
- {name: deep-groups-split, kind: driver, about: A group that is deeper than 64 items is split., threshold: {of: group_depth, at: 64}, try_first: limits/groups}
- {name: last-argument-bytes-lost, kind: driver, about: 'Only 1,000 bytes of values reach a kernel.', threshold: {of: argument_bytes, at: 1000}, try_first: limits/arguments}
- {name: handle-table-of-64, kind: driver, about: A kernel sees 64 objects and samplers., threshold: {of: handles, at: 64}, try_first: limits/image_arguments}
- name: local-memory-wraps
  kind: driver
  about: Addresses in local memory wrap 64 bytes short of 32 KiB.
  kernel: through_local_argument
  replace: [['room\[at\]', 'room[at % 8176]']]
  try_first: limits/kernel_memory
- name: constant-address-of-15-bits
  kind: driver
  about: Addresses in a constant buffer wrap at 32 KiB.
  kernel: copy_constants
  replace: [['table\[item\]', 'table[item % 2048]']]
  try_first: limits/kernel_memory
