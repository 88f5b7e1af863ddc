//! The building blocks: operations that each test one feature of OpenCL, so that a failure names the feature.

pub mod builtins;
mod commands;
mod language;

use crate::task::Definition;

pub fn definitions() -> Vec<Definition> {
    let families: [&[Definition]; _] = [&language::DEFINITIONS, &builtins::DEFINITIONS, &commands::DEFINITIONS];
    families.concat()
}

pub fn is_building_block(op: &str) -> bool {
    definitions().iter().any(|definition| definition.name == op)
}
