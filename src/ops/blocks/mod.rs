//! Building blocks: small operations that each test one feature of OpenCL, so that a failure names the feature.
//! Each demands only what the specification does; docs/building-blocks.md says where.

mod arithmetic;
mod atomics;
mod control_flow;
mod convert;
mod image_read;
mod vector_reverse;

use super::Definition;

pub const DEFINITIONS: [Definition; 10] = [
    Definition::new("convert", &["src"], convert::prepare),
    Definition::new("vector_reverse", &["src"], vector_reverse::prepare),
    Definition::new("mad24", &["a", "b", "c"], arithmetic::prepare_mad24),
    Definition::new("float_math", &["a", "b", "c"], arithmetic::prepare_float),
    Definition::new("atomics", &["src"], atomics::prepare),
    Definition::new("barrier", &["src"], control_flow::prepare_barrier),
    Definition::new("long_loop", &["src"], control_flow::prepare_loop),
    Definition::new("event_times", &["src"], control_flow::prepare_event_times),
    Definition::new("image_read", &["src"], image_read::prepare),
    Definition::new("filter_precision", &["src"], image_read::prepare_precision),
];

crate::names::named_enum! {
    enum Space as "memory space" { Local = "local", Global = "global" }
}
