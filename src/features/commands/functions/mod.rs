//! The functions of the API that no other block calls, and the answers of queries.
//!
//! docs/reference/api-functions.md says which block judges each function, and src/api_tests.rs holds it to that.

mod asking;
mod contexts;
mod device_queries;
mod devices;
mod events;
mod failed_events;
mod kernel_queries;
mod kernels;
mod memory;
mod memory_queries;
mod programs;
mod refusals;
mod svm;

use super::writer::Writer;
use super::{Blocks, Ending};

pub const BLOCKS: Blocks = &[
    ("platform_queries", device_queries::platform_queries),
    ("device_queries", device_queries::device_queries),
    ("context_queries", contexts::context_queries),
    ("queue_queries", contexts::queue_queries),
    ("buffer_queries", memory_queries::buffer_queries),
    ("image_queries", memory_queries::image_queries),
    ("sampler_queries", memory_queries::sampler_queries),
    ("program_queries", programs::program_queries),
    ("kernel_queries", kernel_queries::kernel_queries),
    ("argument_queries", kernel_queries::argument_queries),
    ("sub_group_queries", kernel_queries::sub_group_queries),
    ("event_queries", events::event_queries),
    ("profiling_queries", events::profiling_queries),
    ("device_lists", devices::device_lists),
    ("extension_functions", devices::extension_functions),
    ("sub_devices", devices::sub_devices),
    ("timers", devices::timers),
    ("context_from_type", contexts::context_from_type),
    ("context_destructors", contexts::context_destructors),
    ("queue_with_properties", contexts::queue_with_properties),
    ("device_queue", contexts::device_queue),
    ("references", contexts::references),
    ("buffer_with_properties", memory::buffer_with_properties),
    ("image_with_properties", memory::image_with_properties),
    ("sampler_with_properties", memory::sampler_with_properties),
    ("create_image_3d", memory::create_image_3d),
    ("image_formats", memory::image_formats),
    ("memory_destructors", memory::memory_destructors),
    ("migrate", memory::migrate),
    ("pipe", memory::pipe),
    ("svm_copy_and_fill", svm::copy_and_fill),
    ("svm_map", svm::map),
    ("svm_migrate", svm::migrate),
    ("svm_free", svm::free),
    ("svm_indirect", svm::indirect),
    ("source_in_pieces", programs::source_in_pieces),
    ("build_callback", programs::build_callback),
    ("compile_and_link", programs::compile_and_link),
    ("unload_compiler", programs::unload_compiler),
    ("built_in_kernels", programs::built_in_kernels),
    ("all_kernels", kernels::all_kernels),
    ("clone", kernels::clone),
    ("task", kernels::task),
    ("native_kernel", kernels::native_kernel),
    ("old_marker", events::old_marker),
    ("old_barrier", events::old_barrier),
    ("old_wait_for_events", events::old_wait_for_events),
    ("early_callbacks", events::early_callbacks),
    ("failed_event", failed_events::failed_event),
    ("failed_event_callback", failed_events::callback),
    ("after_a_failed_event", failed_events::afterwards),
    ("wrong_memory_calls", refusals::memory),
    ("wrong_kernel_calls", refusals::kernels),
    ("wrong_event_calls", refusals::events),
    ("absent_features", refusals::absent_features),
    ("absent_spir_v", refusals::absent_spir_v),
    ("program_release_callback", programs::release_callback),
];

/// The output of a block whose findings are all broken rules: the present queue must still work.
fn show_a_round_trip(writer: &mut Writer) -> Ending {
    const BYTES: usize = 64;
    let buffer = writer.buffer(BYTES);
    writer.show("dst", buffer, 0, BYTES);
    writer.release(crate::plan::calls::Handle::Object(buffer));
    Ok(())
}
