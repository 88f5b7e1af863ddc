//! The `kernel` part of the case file format.

use crate::plan::TextureKind;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KernelSpec {
    /// An OpenCL C file or a SPIR-V module, relative to the case file.
    pub file: Option<PathBuf>,
    /// OpenCL C text, in place of `file`.
    pub source: Option<String>,
    /// Further folders in which `#include` looks.
    #[serde(default)]
    pub include: Vec<PathBuf>,
    /// Build options. `{{ expression }}` is replaced by its value.
    pub options: Option<String>,
    /// For a SPIR-V module: the values of its specialisation constants by their ids, each as `{TYPE: value}`.
    #[serde(default)]
    pub constants: IndexMap<String, Value>,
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
    /// In texels: the width, and then the height and the layers if the kind has them.
    pub size: Option<Vec<Value>>,
    /// A channel order such as `rgba`. `{{ expression }}` is replaced by its value.
    pub order: Option<String>,
    /// A channel type such as `unorm_int8`. `{{ expression }}` is replaced by its value.
    #[serde(rename = "type")]
    pub channel_type: Option<String>,
    /// By default `2d`.
    pub kind: Option<TextureKind>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LaunchSpec {
    /// The kernel function. `{{ expression }}` is replaced by its value.
    pub name: String,
    /// Numbers or expressions, rounded up to a multiple of `local`.
    pub global: Vec<Value>,
    /// Without it the driver chooses.
    pub local: Option<Vec<Value>>,
    /// Where the global ids start.
    pub offset: Option<Vec<Value>>,
    /// `false` leaves `global` as it is, so that the last work-groups may be smaller.
    pub round_up: Option<bool>,
    /// Each is an image's name, `null`, `{TYPE: value}`, `{struct: [...]}`, `{bytes: HEX}`, `{pointer: {...}}`,
    /// `{local: bytes}`, `{sampler: {...}}`, `{image, order, type}` or `{part, offset, bytes}`.
    pub args: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageArg {
    pub image: String,
    pub order: String,
    #[serde(rename = "type")]
    pub channel_type: String,
    #[serde(default)]
    pub kind: TextureKind,
    pub layers: Option<Value>,
}

/// A sub-buffer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartArg {
    pub part: String,
    pub offset: Value,
    /// By default all that follow.
    pub bytes: Option<Value>,
}
