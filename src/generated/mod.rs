//! Generated programs.

use crate::task::Definition;

pub fn definitions() -> Vec<Definition> {
    Vec::new()
}
