# Faults in printf, in build options, and in what OpenCL 2.0 and later added. src/faults/catalogue.rs says what each key does.

- name: printf-drops-precision
  kind: driver
  about: printf ignores the precision of a float.
  kernel: printf_formats
  try_first: printf/formats
  replace: [['%\.\d+f', '%f']]
- name: printf-loses-later-items
  kind: driver
  about: Only the first 1,024 work-items of a launch print.
  kernel: printf_from_many
  try_first: printf/launches
  replace: [['item % 16 == 5', '$0 || item >= 1024']]
- name: mad-enable-relaxes-all-math
  kind: driver
  about: The options that loosen a little of the arithmetic loosen all of it.
  kernel: build_options
  try_first: build_option/compiler
  options: -cl-unsafe-math-optimizations -cl-finite-math-only

- name: atomic-fetch-returns-the-new-value
  kind: driver
  about: The atomic_fetch functions return what they have stored.
  kernel: c11_atomics
  try_first: c11_atomics/types
  replace: [['CLC_PUT\(CLC_FETCH\(key, cell, second\)\)', 'CLC_PUT((CLC_FETCH(key, cell, second), CLC_LOAD(cell)))']]
- name: atomic-flag-stays-set
  kind: driver
  about: atomic_flag_clear does nothing.
  kernel: c11_order
  try_first: c11_order/flags
  replace: [['(#define CLC_CLEAR\(flag\)) .*', '$1']]
- name: exclusive-scan-is-inclusive
  kind: driver
  about: work_group_scan_exclusive_max takes in the work-item's own value.
  kernel: work_group_functions
  try_first: work_group/functions
  replace: [['scan_exclusive_max', 'scan_inclusive_max']]
- name: linear-id-keeps-the-offset
  kind: driver
  about: get_global_linear_id does not take the global offset away.
  kernel: linear_ids
  try_first: linear_ids/uniform_groups
  replace: [['get_global_linear_id\(\)', '($0 + get_global_offset(0))']]
- name: last-group-has-the-full-size
  kind: driver
  about: A global size is rounded up to whole work-groups.
  calls: round_ranges_up
  try_first: linear_ids/non_uniform_groups
- name: generic-store-is-lost
  kind: driver
  about: A store through a generic pointer to local memory does nothing.
  kernel: generic_space
  try_first: generic_space/pointers
  replace: [['p\[1\] = -p\[0\];', 'if (space != CLC_LOCAL) $0']]
- name: program-variable-starts-as-zero
  kind: driver
  about: An array at program scope loses its initialiser.
  kernel: _variables
  try_first: program_variables/across_launches
  replace: [[' = \{1, 4, 9, 16, 25\}', '']]
- name: read-write-image-reads-stale-texels
  kind: driver
  about: A read after a write and a fence gives what the image held before.
  kernel: read_write_image
  try_first: read_write_image/texels
  replace: [['second = CLC_READ\(place\)', 'second = first']]
- name: ctz-of-zero-is-zero
  kind: driver
  about: ctz(0) is 0, and not the number of bits.
  kernel: bits_of_
  try_first: bit_functions/ctz
  replace: [['\) ctz\(x\)', ') (ctz(x) & (type)(bits - 1))']]

- {name: svm-pointer-is-rounded-down, kind: driver, about: A pointer into shared virtual memory reaches the kernel aligned to 16 bytes., calls: align_shared_pointers, try_first: shared_memory/linked_list}
- {name: specialisation-constants-ignored, kind: driver, about: A SPIR-V module keeps the defaults of its constants., calls: ignore_specialisation, try_first: spirv_constants/specialised}
