//! The building blocks: operations that each test one feature of OpenCL, so that a failure names the feature.

pub mod builtins;
pub mod commands;
mod language;
mod limits;

use crate::task::Definition;
pub use language::newer;

pub fn definitions() -> Vec<Definition> {
    let families: [&[Definition]; _] = [
        &language::DEFINITIONS,
        &newer::DEFINITIONS,
        &builtins::DEFINITIONS,
        &commands::DEFINITIONS,
        &limits::DEFINITIONS,
    ];
    families.concat()
}

pub fn is_building_block(op: &str) -> bool {
    definitions().iter().any(|definition| definition.name == op)
}

/// The built-in function whose calls a case makes one by one, if it does.
pub fn function_tested_by(case: &crate::record::CaseId) -> Option<builtins::coverage::Tested> {
    if case.op == "builtin" { builtins::coverage::function_of_case(&case.name) } else { None }
}
