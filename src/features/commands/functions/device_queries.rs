//! Every query about a platform and a device: the size and form of its answer, and the least that it may be.

use super::asking::{Asker, at_least, between, like};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::direct::WORD;
use crate::features::commands::writer::Writer;
use crate::plan::DeviceInfo;
use crate::plan::calls::*;

/// A `cl_name_version`.
const NAME_AND_VERSION: usize = 68;

macro_rules! constants {
    ($($name:ident),+ $(,)?) => { [$(constant!($name)),+] };
}

/// The answer that a `cl_version` must give to agree with a text such as "OpenCL 3.0 and so on".
fn numeric_version(text: &str) -> Answer {
    let mut digits = text.chars().filter_map(|character| character.to_digit(10));
    let first = (digits.next().unwrap_or(0) << 22 | digits.next().unwrap_or(0) << 12) as usize;
    between(4, first, first + 0xfff)
}

fn names_and_versions(fewest: usize) -> Answer {
    Answer::Array { bytes: NAME_AND_VERSION, fewest }
}

pub fn platform_queries(writer: &mut Writer) -> Ending {
    let device = writer.device;
    let [has_2_1, has_3_0] = [[2, 1], [3, 0]].map(|version| writer.has_version(version));
    let mut platform = writer.ask_about(Handle::Platform, "the platform");
    platform.answers(constant!(CL_PLATFORM_PROFILE), like(&["FULL_PROFILE", "EMBEDDED_PROFILE"]));
    platform.answers(constant!(CL_PLATFORM_VERSION), like(&["OpenCL ?.? *"]));
    platform.text(constant!(CL_PLATFORM_NAME), &device.platform);
    platform.answers(constant!(CL_PLATFORM_VENDOR), like(&["?*"]));
    platform.answers(constant!(CL_PLATFORM_EXTENSIONS), like(&["*"]));
    if has_2_1 {
        platform.answers(constant!(CL_PLATFORM_HOST_TIMER_RESOLUTION), at_least(8, 0));
    }
    if has_3_0 {
        platform.answers(constant!(CL_PLATFORM_NUMERIC_VERSION), numeric_version(&device.platform_version));
        platform.answers(constant!(CL_PLATFORM_EXTENSIONS_WITH_VERSION), names_and_versions(0));
    }
    platform.refuses_too_little_room(constant!(CL_PLATFORM_PROFILE));
    show_a_round_trip(writer)
}

pub fn device_queries(writer: &mut Writer) -> Ending {
    let device = writer.device;
    let [has_2_0, has_2_1, has_3_0] = [[2, 0], [2, 1], [3, 0]].map(|version| writer.has_version(version));
    let mut asker = writer.ask_about(MAIN_DEVICE, "the device");
    identity(&mut asker, device);
    limits(&mut asker, device);
    capabilities(&mut asker, device);
    if has_2_0 {
        added_in_2_0(&mut asker, device);
    }
    if has_2_1 {
        asker.answers(constant!(CL_DEVICE_IL_VERSION), like(&["*"]));
        asker.answers(constant!(CL_DEVICE_MAX_NUM_SUB_GROUPS), at_least(4, 0));
        let progress = between(4, 0, usize::from(device.api.sub_groups));
        asker.answers(constant!(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), progress);
    }
    if has_3_0 {
        added_in_3_0(&mut asker, device);
    }
    asker.refuses_too_little_room(constant!(CL_DEVICE_PROFILE));
    show_a_round_trip(writer)
}

fn identity(asker: &mut Asker, device: &DeviceInfo) {
    asker.word(constant!(CL_DEVICE_PLATFORM), Handle::Platform);
    asker.answers(constant!(CL_DEVICE_TYPE), at_least(8, constant!(CL_DEVICE_TYPE_CPU)));
    for name in constants![CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DRIVER_VERSION] {
        asker.answers(name, like(&["?*"]));
    }
    for name in constants![CL_DEVICE_EXTENSIONS, CL_DEVICE_BUILT_IN_KERNELS] {
        asker.answers(name, like(&["*"]));
    }
    asker.text(constant!(CL_DEVICE_PROFILE), if device.embedded { "EMBEDDED_PROFILE" } else { "FULL_PROFILE" });
    asker.answers(constant!(CL_DEVICE_VERSION), like(&["OpenCL ?.? *"]));
    if !device.lacks_compiler {
        asker.answers(constant!(CL_DEVICE_OPENCL_C_VERSION), like(&["OpenCL C ?.? *"]));
    }
    asker.word(constant!(CL_DEVICE_PARENT_DEVICE), Operand::Null);
    asker.uint(constant!(CL_DEVICE_REFERENCE_COUNT), 1);
    asker.uint(constant!(CL_DEVICE_AVAILABLE), constant!(CL_TRUE));
}

/// The least values are those of the full profile of OpenCL 1.2. No later version allows less.
fn limits(asker: &mut Asker, device: &DeviceInfo) {
    let full = |least: usize| if device.embedded { 1 } else { least };
    let of_images = |least: usize| if device.has_images() && !device.embedded { least } else { 0 };
    for (name, bytes, least) in [
        (constant!(CL_DEVICE_MAX_COMPUTE_UNITS), 4, 1),
        (constant!(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), 4, 3),
        (constant!(CL_DEVICE_MAX_WORK_GROUP_SIZE), WORD, 1),
        (constant!(CL_DEVICE_MAX_PARAMETER_SIZE), WORD, full(1024)),
        (constant!(CL_DEVICE_MEM_BASE_ADDR_ALIGN), 4, full(1024)),
        (constant!(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 8, full(64 << 10)),
        (constant!(CL_DEVICE_MAX_CONSTANT_ARGS), 4, full(8)),
        (constant!(CL_DEVICE_LOCAL_MEM_SIZE), 8, full(32 << 10)),
        (constant!(CL_DEVICE_PRINTF_BUFFER_SIZE), WORD, full(1 << 20)),
        (constant!(CL_DEVICE_MAX_READ_IMAGE_ARGS), 4, of_images(128)),
        (constant!(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), 4, of_images(8)),
        (constant!(CL_DEVICE_MAX_SAMPLERS), 4, of_images(16)),
        (constant!(CL_DEVICE_IMAGE2D_MAX_WIDTH), WORD, of_images(8192)),
        (constant!(CL_DEVICE_IMAGE2D_MAX_HEIGHT), WORD, of_images(8192)),
        (constant!(CL_DEVICE_IMAGE3D_MAX_WIDTH), WORD, of_images(2048)),
        (constant!(CL_DEVICE_IMAGE3D_MAX_HEIGHT), WORD, of_images(2048)),
        (constant!(CL_DEVICE_IMAGE3D_MAX_DEPTH), WORD, of_images(2048)),
        (constant!(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), WORD, of_images(65536)),
        (constant!(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), WORD, of_images(2048)),
        (constant!(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), 8, 0),
        (constant!(CL_DEVICE_PROFILING_TIMER_RESOLUTION), WORD, 0),
    ] {
        asker.answers(name, at_least(bytes, least));
    }
    asker.answers(constant!(CL_DEVICE_MAX_WORK_ITEM_SIZES), Answer::Array { bytes: WORD, fewest: 3 });
    asker.answers(constant!(CL_DEVICE_ADDRESS_BITS), between(4, 32, 64));
    let all_memory = asker.kept(constant!(CL_DEVICE_GLOBAL_MEM_SIZE), at_least(8, 1));
    asker.answers(constant!(CL_DEVICE_MAX_MEM_ALLOC_SIZE), between(8, full(32 << 20), all_memory));
    for name in constants![
        CL_DEVICE_VENDOR_ID,
        CL_DEVICE_MAX_CLOCK_FREQUENCY,
        CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE,
        CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE,
        CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
    ] {
        asker.answers(name, at_least(4, 0));
    }
}

fn capabilities(asker: &mut Asker, device: &DeviceInfo) {
    let has = |bits| Answer::HasBits { bytes: 8, bits };
    for name in constants![
        CL_DEVICE_IMAGE_SUPPORT,
        CL_DEVICE_ERROR_CORRECTION_SUPPORT,
        CL_DEVICE_HOST_UNIFIED_MEMORY,
        CL_DEVICE_ENDIAN_LITTLE,
        CL_DEVICE_PREFERRED_INTEROP_USER_SYNC,
    ] {
        asker.answers(name, between(4, 0, 1));
    }
    for name in constants![CL_DEVICE_COMPILER_AVAILABLE, CL_DEVICE_LINKER_AVAILABLE] {
        asker.answers(name, between(4, usize::from(!device.embedded), 1));
    }
    vector_widths(asker, device);
    let floats = if device.embedded { at_least(8, 1) } else { has(constant!(CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN)) };
    asker.answers(constant!(CL_DEVICE_SINGLE_FP_CONFIG), floats);
    let least_doubles = constant!(CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM);
    asker.answers(constant!(CL_DEVICE_DOUBLE_FP_CONFIG), if device.fp64 { has(least_doubles) } else { at_least(8, 0) });
    asker.answers(constant!(CL_DEVICE_EXECUTION_CAPABILITIES), has(constant!(CL_EXEC_KERNEL)));
    asker.answers(constant!(CL_DEVICE_QUEUE_PROPERTIES), has(constant!(CL_QUEUE_PROFILING_ENABLE)));
    let caches = between(4, constant!(CL_NONE), constant!(CL_READ_WRITE_CACHE));
    asker.answers(constant!(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), caches);
    asker.answers(constant!(CL_DEVICE_LOCAL_MEM_TYPE), between(4, constant!(CL_LOCAL), constant!(CL_GLOBAL)));
    asker.answers(constant!(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), at_least(8, 0));
    for name in constants![CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_TYPE] {
        asker.answers(name, Answer::Array { bytes: WORD, fewest: 0 });
    }
}

/// That of a type which the device lacks must be 0.
fn vector_widths(asker: &mut Asker, device: &DeviceInfo) {
    for name in constants![
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
    ] {
        asker.answers(name, at_least(4, 0));
    }
    for name in constants![CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE] {
        asker.answers(name, zero_unless(device.fp64, 0));
    }
    for name in constants![CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF] {
        asker.answers(name, zero_unless(device.has_extension("cl_khr_fp16"), 0));
    }
}

/// A `cl_uint` about an optional feature.
fn zero_unless(is_claimed: bool, least: usize) -> Answer {
    if is_claimed { at_least(4, least) } else { between(4, 0, 0) }
}

fn added_in_2_0(asker: &mut Asker, device: &DeviceInfo) {
    let ApiSupport { pipes, device_queues, .. } = device.api;
    for (name, answer) in [
        (constant!(CL_DEVICE_MAX_PIPE_ARGS), zero_unless(pipes, 16)),
        (constant!(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), zero_unless(pipes, 1)),
        (constant!(CL_DEVICE_PIPE_MAX_PACKET_SIZE), zero_unless(pipes, 1024)),
        (constant!(CL_DEVICE_MAX_ON_DEVICE_QUEUES), zero_unless(device_queues, 1)),
        (constant!(CL_DEVICE_MAX_ON_DEVICE_EVENTS), zero_unless(device_queues, 1024)),
        (constant!(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), zero_unless(device_queues, 16 << 10)),
        (constant!(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), zero_unless(device_queues, 64 << 10)),
        (constant!(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), at_least(8, 0)),
        (constant!(CL_DEVICE_SVM_CAPABILITIES), at_least(8, 0)),
        (constant!(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), at_least(WORD, 0)),
        (constant!(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), at_least(WORD, 0)),
    ] {
        asker.answers(name, answer);
    }
    for name in constants![
        CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
        CL_DEVICE_IMAGE_PITCH_ALIGNMENT,
        CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT,
        CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
        CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
        CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT,
    ] {
        asker.answers(name, at_least(4, 0));
    }
}

fn added_in_3_0(asker: &mut Asker, device: &DeviceInfo) {
    asker.answers(constant!(CL_DEVICE_NUMERIC_VERSION), numeric_version(&device.opencl_version));
    // Each list must agree with the older query that gives the same as text.
    for (name, fewest) in [
        (constant!(CL_DEVICE_EXTENSIONS_WITH_VERSION), std::collections::BTreeSet::from_iter(&device.extensions).len()),
        (constant!(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION), device.api.built_in_kernels.len()),
        (constant!(CL_DEVICE_ILS_WITH_VERSION), usize::from(device.api.spir_v)),
        (constant!(CL_DEVICE_OPENCL_C_ALL_VERSIONS), usize::from(!device.lacks_compiler)),
        (constant!(CL_DEVICE_OPENCL_C_FEATURES), 0),
    ] {
        asker.answers(name, names_and_versions(fewest));
    }
    let bits = constant!(CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
    asker.answers(constant!(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), Answer::HasBits { bytes: 8, bits });
    let bits =
        constant!(CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
    asker.answers(constant!(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), Answer::HasBits { bytes: 8, bits });
    for name in constants![
        CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
        CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
        CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
    ] {
        asker.answers(name, between(4, 0, 1));
    }
    asker.uint(constant!(CL_DEVICE_PIPE_SUPPORT), usize::from(device.api.pipes));
    asker.answers(constant!(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), at_least(8, usize::from(device.api.device_queues)));
    asker.answers(constant!(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), at_least(WORD, 1));
    asker.answers(constant!(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED), like(&["*"]));
}
