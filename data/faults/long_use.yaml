# Faults of long use, and in rare functions. src/faults/long_use.rs says what each value of `use` does.

# Long use
- {name: vector-argument-goes-stale, kind: driver, about: A vector that is set alone after a launch keeps its old value., use: keep_vector_arguments, try_first: call_sequence/v1_quick}
- {name: late-commands-lost, kind: driver, about: The same commands do nothing after their 1000th turn., use: lose_late_turns, try_first: long_use/objects}
- {name: reused-buffer-keeps-old-data, kind: driver, about: A buffer that is made right after a release does not get the host's data., use: keep_released_contents, try_first: call_sequence/v1_quick}
- {name: fill-lost-in-a-second-context, kind: driver, about: A fill works in the first context only., use: lose_fills_in_other_contexts, try_first: call_sequence/v1_quick}
- {name: failed-event-counts-as-complete, kind: driver, about: Commands run although their user event has failed., use: complete_failed_events, try_first: function_commands/failed_events}

# Functions and queries
- {name: old-barrier-does-nothing, kind: driver, about: clEnqueueBarrier holds no command back., use: ignore_old_barriers, try_first: function_commands/old_order}
- {name: image-width-is-its-height, kind: driver, about: clGetImageInfo gives the height for CL_IMAGE_WIDTH., use: answer_height_for_width, try_first: function_commands/images}
- {name: svm-copy-loses-its-tail, kind: driver, about: clEnqueueSVMMemcpy moves whole words only., use: cut_svm_copies, try_first: function_commands/svm}
