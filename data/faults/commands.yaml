# Faults in the commands of the API. src/faults/calls.rs says what each value of `calls` does.

# Launches
- {name: global-offset-ignored, kind: driver, about: Global ids always start at 0., calls: ignore_global_offsets, try_first: launch_commands/global_offsets}
- {name: wide-arguments-cut, kind: driver, about: Only 32 bytes of an argument reach the kernel., calls: cut_wide_arguments, try_first: launch_commands/arguments}

# Buffers
- {name: write-loses-its-tail, kind: driver, about: A write at an offset moves whole words of 16 bytes only., calls: drop_tails_of_writes, try_first: buffer_commands/transfers}
- {name: read-overruns-the-host, kind: driver, about: A read is rounded up to whole words of 16 bytes., calls: round_reads_up, try_first: buffer_commands/transfers}
- {name: copy-offset-ignored, kind: driver, about: A copy between buffers starts at the source's first byte., calls: ignore_source_offsets, try_first: buffer_commands/transfers}
- {name: fill-pattern-cut, kind: driver, about: A fill repeats only the first 16 bytes of its pattern., calls: cut_fill_patterns, try_first: buffer_commands/transfers}
- {name: rect-host-origin-ignored, kind: driver, about: A rectangle starts at the host pointer., calls: ignore_host_origins, try_first: buffer_commands/rectangles}
- {name: rect-slice-pitch-ignored, kind: driver, about: The slices of a rectangle have no padding between them., calls: ignore_slice_pitches, try_first: buffer_commands/rectangles}
- {name: map-offset-ignored, kind: driver, about: A map gives the start of the buffer., calls: ignore_map_offsets, try_first: buffer_commands/maps}
- {name: sub-buffer-origin-ignored, kind: driver, about: A sub-buffer starts where its parent does., calls: ignore_sub_buffer_origins, try_first: buffer_commands/sub_buffers}
- {name: host-pointer-not-used, kind: driver, about: A map of a host pointer gives other memory., calls: copy_host_pointers, try_first: buffer_commands/host_pointers}
- {name: host-access-ignored, kind: driver, about: The host may read and write every buffer., calls: ignore_host_access, try_first: buffer_commands/host_access}

# Images
- {name: image-pitch-ignored, kind: driver, about: Reads and writes of images take the host's rows for tight., calls: ignore_image_pitches, try_first: image_commands/kinds}
- {name: image-copy-origin-ignored, kind: driver, about: A copy between images lands in the top left corner., calls: ignore_image_origins, try_first: image_commands/kinds}
- {name: image-fill-colour-swapped, kind: driver, about: A fill swaps red and blue., calls: swap_fill_colours, try_first: image_commands/kinds}

# Order
- {name: wait-lists-ignored, kind: driver, about: No command waits for its wait list., calls: ignore_wait_lists, try_first: order_commands/wait_lists}
- {name: wait-lists-cut, kind: driver, about: A command waits only for the first event of its list., calls: wait_for_first_events, try_first: order_commands/wait_lists}
- {name: queue-barrier-is-a-marker, kind: driver, about: A barrier does not hold later commands back., calls: turn_barriers_into_markers, try_first: order_commands/barriers}

# Builds
- {name: cache-ignores-options, kind: driver, about: A source that was built before is not built again., calls: cache_by_source, try_first: build_commands/rebuilds}
- {name: cache-ignores-headers, kind: driver, about: A changed header does not cause a new build., calls: cache_without_headers, try_first: build_commands/rebuilds}
