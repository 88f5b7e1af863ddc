//! What a built kernel declares.

use super::KernelFacts;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct KernelSignature {
    pub name: String,
    pub facts: KernelFacts,
    /// One for each parameter. A driver need not describe them.
    pub parameters: Vec<Option<Parameter>>,
    /// How long its program took to build, when it was first built.
    pub build_seconds: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub cl_type: String,
    pub space: Space,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Space {
    Private,
    Local,
    Global,
}
