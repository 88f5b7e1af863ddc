//! The table: one row for each built-in function, and for each further form or result that it has.
//! Bounds and special values are those of the OpenCL C specification's chapter on numerical compliance.

mod approximate;
mod common;
mod conversions;
mod exact;
mod exponential;
mod geometric;
mod hyperbolic;
mod integer;
mod pointers;
mod relational;
mod relaxed;
mod storage;
mod trigonometric;

pub use approximate::as_if_native;

use super::function::{Family, Function};
use std::collections::HashMap;
use std::sync::LazyLock;

static TABLE: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let families = [
        (Family::Trigonometric, trigonometric::rows()),
        (Family::Exponential, exponential::rows()),
        (Family::Hyperbolic, hyperbolic::rows()),
        (Family::Exact, exact::rows()),
        (Family::Approximate, approximate::rows()),
        (Family::Common, common::rows()),
        (Family::Geometric, geometric::rows()),
        (Family::Relational, relational::rows()),
        (Family::Integer, integer::rows()),
        (Family::Shuffle, relational::shuffles()),
        (Family::Conversion, conversions::rows()),
        (Family::Storage, storage::rows()),
        (Family::Pointer, pointers::rows()),
    ];
    let mut table = Vec::new();
    for (family, rows) in families {
        table.extend(rows.into_iter().map(|row| Function { family, ..row }));
    }
    table
});

static POSITIONS: LazyLock<HashMap<&str, usize>> =
    LazyLock::new(|| all().iter().enumerate().map(|(position, row)| (row.name.as_str(), position)).collect());

pub fn all() -> &'static [Function] {
    &TABLE
}

pub fn get(name: &str) -> Option<&'static Function> {
    POSITIONS.get(name.to_lowercase().as_str()).map(|position| &all()[*position])
}

pub fn find(name: &str) -> Result<&'static Function, String> {
    if let Some(function) = get(name) {
        return Ok(function);
    }
    // All names would fill a screen.
    let mut nearest: Vec<&str> = all().iter().map(|row| row.name.as_str()).collect();
    nearest.sort_by(|a, b| strsim::jaro_winkler(name, b).total_cmp(&strsim::jaro_winkler(name, a)));
    Err(format!("unknown function `{name}`. The nearest are: {}", nearest[..5].join(", ")))
}

pub fn position(row: &Function) -> usize {
    POSITIONS[row.name.as_str()]
}
