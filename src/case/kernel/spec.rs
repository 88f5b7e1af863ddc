//! The `kernel` part of the case file format.

use crate::plan::{ChannelOrder, ChannelType};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KernelSpec {
    /// An OpenCL C file, relative to the case file.
    pub file: Option<PathBuf>,
    /// OpenCL C text, in place of `file`.
    pub source: Option<String>,
    /// Further folders in which `#include` looks.
    #[serde(default)]
    pub include: Vec<PathBuf>,
    /// Build options. `{{ expression }}` is replaced by its value.
    pub options: Option<String>,
    #[serde(default)]
    pub scratch: IndexMap<String, ScratchSpec>,
    pub launches: Vec<LaunchSpec>,
}

/// A buffer of `bytes`, or an image object of `size`, `order` and `type`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScratchSpec {
    pub bytes: Option<Value>,
    /// The byte that the buffer starts with. Without it the buffer is poisoned.
    pub fill: Option<u8>,
    /// In texels.
    pub size: Option<[Value; 2]>,
    pub order: Option<ChannelOrder>,
    #[serde(rename = "type")]
    pub kind: Option<ChannelType>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaunchSpec {
    /// The kernel function.
    pub name: String,
    /// Numbers or expressions, rounded up to a multiple of `local`.
    pub global: Vec<Value>,
    /// Without it the driver chooses.
    pub local: Option<Vec<Value>>,
    /// Each is an image's name, `{TYPE: value}`, `{local: bytes}`, `{sampler: {...}}` or `{image, order, type}`.
    pub args: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageArg {
    pub image: String,
    pub order: ChannelOrder,
    #[serde(rename = "type")]
    pub kind: ChannelType,
}
