//! Building blocks: small operations that each test one feature of OpenCL, so that a failure names the feature.
//! Each demands only what the specification does; docs/reference/building-blocks.md says where.

mod allowed;
mod arithmetic;
mod async_copy;
mod atomics;
mod barrier;
mod build_option;
mod built_ins;
mod code_shape;
mod convert;
mod float_math;
mod image_read;
mod images;
mod long_loop;
pub mod newer;
mod printf;
mod sub_group;
mod sub_group_block;
mod table;
mod vector_reverse;
mod work_items;

pub use built_ins::BUILT_INS;

use crate::pixels::{Depth, Layout};
use crate::plan::{Arg, Builder, DeviceInfo, Role, Skip};
use crate::task::Definition;

pub const DEFINITIONS: [Definition; 23] = [
    Definition::new("convert", &["src"], convert::prepare),
    Definition::new("vector_reverse", &["src"], vector_reverse::prepare),
    Definition::new("mad24", &["a", "b", "c"], arithmetic::prepare_mad24),
    Definition::new("float_math", &["a", "b", "c"], float_math::prepare),
    Definition::new("atomics", &["src"], atomics::counters::prepare),
    Definition::new("atomic_returns", &["a", "b"], atomics::cells::prepare),
    Definition { forced_variants: barrier::FORCED_VARIANTS, ..Definition::new("barrier", &["src"], barrier::prepare) },
    Definition::new("async_copy", &["src"], async_copy::prepare),
    Definition::new("work_items", &[], work_items::prepare),
    Definition::new("sub_group", &["src"], sub_group::prepare),
    Definition::new("sub_group_block", &["src"], sub_group_block::prepare),
    Definition::new("long_loop", &["src"], long_loop::prepare_loop),
    Definition::new("event_times", &["src"], long_loop::prepare_event_times),
    Definition::new("code_shape", &["src"], code_shape::prepare),
    Definition::new("image_read", &["src"], image_read::prepare),
    Definition::new("filter_precision", &["src"], image_read::prepare_precision),
    Definition { variants: images::load::VARIANTS, ..Definition::new("image_load", &["src"], images::load::prepare) },
    Definition::new("image_sample", &["src"], images::sample::prepare),
    Definition::new("image_store", &["src"], images::store::prepare),
    Definition::new("image_query", &[], images::query::prepare),
    Definition::new("printf", &[], printf::prepare),
    Definition::new("build_option", &[], build_option::prepare),
    Definition::new("option_refusal", &[], build_option::prepare_refusal),
];

const OWN_FILTER_BOUND: &str = "OpenCL sets no precision for the linear filter, so this bound is the suite's own";

crate::names::named_enum! {
    enum Space as "memory space" { Local = "local", Global = "global" }
}

fn needs_extension(device: &DeviceInfo, name: &str) -> Result<(), Skip> {
    if device.has_extension(name) { Ok(()) } else { Err(Skip::lacking(name)) }
}

fn needs_opencl_c_1_2(device: &DeviceInfo) -> Result<(), Skip> {
    if device.compiles([1, 2]) { Ok(()) } else { Err(Skip::optional("the device has no OpenCL C 1.2")) }
}

/// For a kernel whose results depend on the shape of its groups. OpenCL demands no size above 1 of any device.
fn needs_group(builder: &Builder, kernel: &str, local: &[usize]) -> Result<(), Skip> {
    let has_long_side = local.iter().zip(&builder.device.max_work_items).any(|(side, limit)| side > limit);
    if has_long_side || local.iter().product::<usize>() > builder.group_limit(kernel) {
        return Err(Skip::optional(format!("`{kernel}` cannot have work-groups of {local:?} on the device")));
    }
    Ok(())
}

/// For a kernel that holds values of `depth` in integers of the same size.
fn needs_bits_of(device: &DeviceInfo, depth: Depth) -> Result<(), Skip> {
    if depth.bytes() < 8 || device.has_int64() {
        Ok(())
    } else {
        Err(Skip::optional("the device has no 64-bit integers"))
    }
}

/// An input in tight rows from the start of its buffer, whatever layout the case asks for.
fn tight_input(builder: &mut Builder, name: &str) -> Arg {
    let shape = builder.inputs[name].shape();
    Arg::Memory(builder.buffer(name, Role::Input { layout: Layout::tight(shape), cropped: true }, shape.bytes()))
}
