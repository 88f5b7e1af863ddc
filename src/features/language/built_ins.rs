//! The built-in functions that the building blocks test, for the table of all that the suite covers.

/// A family, the operation, and its functions.
#[rustfmt::skip]
pub const BUILT_INS: &[(&str, &str, &[&str])] = &[
    ("Work items", "work_items", &[
        "get_work_dim", "get_global_id", "get_local_id", "get_group_id", "get_global_size", "get_local_size",
        "get_num_groups", "get_global_offset",
    ]),
    ("Work items", "linear_ids", &[
        "get_global_linear_id", "get_local_linear_id", "get_enqueued_local_size",
    ]),
    ("Synchronisation", "barrier", &[
        "barrier",
    ]),
    ("Synchronisation", "code_shape", &[
        "mem_fence", "read_mem_fence", "write_mem_fence",
    ]),
    ("Synchronisation", "linear_ids", &[
        "work_group_barrier",
    ]),
    ("Synchronisation", "c11_order", &[
        "atomic_work_item_fence",
    ]),
    ("Atomics", "atomic_returns", &[
        "atomic_add", "atomic_sub", "atomic_xchg", "atomic_inc", "atomic_dec", "atomic_cmpxchg", "atomic_min",
        "atomic_max", "atomic_and", "atomic_or", "atomic_xor", "atom_add", "atom_sub", "atom_xchg", "atom_inc",
        "atom_dec", "atom_cmpxchg", "atom_min", "atom_max", "atom_and", "atom_or", "atom_xor",
    ]),
    ("Atomics", "c11_atomics", &[
        "atomic_init", "atomic_load", "atomic_store", "atomic_exchange", "atomic_compare_exchange_strong",
        "atomic_compare_exchange_weak", "atomic_fetch_add", "atomic_fetch_sub", "atomic_fetch_or", "atomic_fetch_xor",
        "atomic_fetch_and", "atomic_fetch_min", "atomic_fetch_max",
    ]),
    ("Atomics", "c11_order", &[
        "atomic_flag_test_and_set", "atomic_flag_clear",
    ]),
    ("Work groups", "work_group", &[
        "work_group_all", "work_group_any", "work_group_broadcast", "work_group_reduce_add", "work_group_reduce_min",
        "work_group_reduce_max", "work_group_scan_inclusive_add", "work_group_scan_inclusive_min",
        "work_group_scan_inclusive_max", "work_group_scan_exclusive_add", "work_group_scan_exclusive_min",
        "work_group_scan_exclusive_max",
    ]),
    ("Address spaces", "generic_space", &[
        "to_global", "to_local", "to_private", "get_fence",
    ]),
    ("Bits", "bit_functions", &[
        "ctz", "bit_reverse", "bitfield_insert", "bitfield_extract_signed", "bitfield_extract_unsigned",
    ]),
    ("Integer dot products", "dot_products", &[
        "dot", "dot_acc_sat", "dot_4x8packed_uu_uint", "dot_4x8packed_ss_int", "dot_4x8packed_us_int",
        "dot_4x8packed_su_int", "dot_acc_sat_4x8packed_uu_uint", "dot_acc_sat_4x8packed_ss_int",
        "dot_acc_sat_4x8packed_us_int", "dot_acc_sat_4x8packed_su_int",
    ]),
    ("Printing", "printf", &[
        "printf",
    ]),
    ("Async copies", "async_copy", &[
        "async_work_group_copy", "async_work_group_strided_copy", "wait_group_events", "prefetch",
    ]),
    ("Images", "image_load", &[
        "read_imagef", "read_imagei", "read_imageui", "read_imageh",
    ]),
    ("Images", "image_store", &[
        "write_imagef", "write_imagei", "write_imageui", "write_imageh",
    ]),
    ("Images", "image_query", &[
        "get_image_width", "get_image_height", "get_image_depth", "get_image_dim", "get_image_array_size",
        "get_image_channel_order", "get_image_channel_data_type",
    ]),
    ("Sub-groups", "sub_group", &[
        "get_sub_group_size", "get_max_sub_group_size", "get_num_sub_groups", "get_sub_group_id",
        "get_enqueued_num_sub_groups",
        "get_sub_group_local_id", "sub_group_barrier", "sub_group_all", "sub_group_any", "sub_group_broadcast",
        "sub_group_reduce_add", "sub_group_reduce_min", "sub_group_reduce_max", "sub_group_scan_inclusive_add",
        "sub_group_scan_inclusive_min", "sub_group_scan_inclusive_max", "sub_group_scan_exclusive_add",
        "sub_group_scan_exclusive_min", "sub_group_scan_exclusive_max", "sub_group_shuffle", "sub_group_shuffle_xor",
        "sub_group_shuffle_up", "sub_group_shuffle_down", "intel_sub_group_shuffle", "intel_sub_group_shuffle_xor",
        "intel_sub_group_shuffle_up", "intel_sub_group_shuffle_down",
    ]),
    ("Sub-groups", "sub_group_block", &[
        "intel_sub_group_block_read", "intel_sub_group_block_read2", "intel_sub_group_block_read4",
        "intel_sub_group_block_read8", "intel_sub_group_block_read_us", "intel_sub_group_block_read_us2",
        "intel_sub_group_block_read_us4", "intel_sub_group_block_read_us8", "intel_sub_group_block_write",
        "intel_sub_group_block_write2", "intel_sub_group_block_write4", "intel_sub_group_block_write8",
        "intel_sub_group_block_write_us", "intel_sub_group_block_write_us2", "intel_sub_group_block_write_us4",
        "intel_sub_group_block_write_us8",
    ]),
];
