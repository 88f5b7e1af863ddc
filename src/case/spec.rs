//! The case file format. The comments on fields become the descriptions in `clconform schema`.

use super::Tolerance;
use super::kernel::KernelSpec;
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::pixels::colour::Plane;
use crate::pixels::pattern::Pattern;
use crate::plan::{Host, Math};
pub use crate::record::Tier;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de};
use serde_json::{Map, Value};
use std::path::PathBuf;

named_enum! {
    #[derive(Default)]
    pub enum Combine as "combination" { #[default] All = "all", Pairs = "pairs" }
}

/// A clconform case file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "some keys are only for people and for the schema")]
pub struct CaseFile<C> {
    /// The format's version, which is 1.
    pub format: Option<u64>,
    pub about: Option<String>,
    /// A place for values that cases refer to by alias. It is not read otherwise.
    pub anchors: Option<Value>,
    pub cases: Vec<C>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseSpec {
    pub name: String,
    #[allow(dead_code, reason = "it is for people")]
    pub about: Option<String>,
    /// The operation whose reference judges the case.
    pub op: Option<String>,
    /// `full` cases run only with `--tier full`.
    #[serde(default)]
    pub tier: Tier,
    #[serde(default)]
    pub inputs: IndexMap<String, InputSpec>,
    #[serde(default)]
    pub params: Map<String, Value>,
    #[serde(default)]
    pub outputs: IndexMap<String, OutputSpec>,
    /// Axes: a parameter, `IMAGE.field`, `host.KEY` or `expect.OUTPUT` with a list of values, or any name with named groups of settings.
    #[serde(default)]
    pub matrix: Map<String, Value>,
    /// Combinations of axis values to leave out.
    #[serde(default)]
    pub exclude: Vec<Map<String, Value>>,
    #[serde(default)]
    pub combine: Combine,
    /// By default all that apply.
    pub variants: Option<Vec<String>>,
    pub math: Option<Vec<Math>>,
    /// How the host drives the case. It does not change the right result.
    #[serde(default)]
    pub host: Host,
    pub tolerance: Option<Tolerance>,
    /// Known answers for outputs, or `snapshot` for what `clconform snapshot` saved.
    #[serde(default)]
    pub expect: Expect,
    /// A program whose outputs count as right, for a kernel with no `op`.
    pub reference: Option<ReferenceSpec>,
    /// Your own kernel, in place of the built-in variants.
    pub kernel: Option<KernelSpec>,
    /// The device whose outputs count as right, for a kernel with no `op`.
    pub agree_with: Option<String>,
    /// Extensions, a version of OpenCL C such as `CL2.0`, `constant_bytes=N` or `platform=NAME`. A device that lacks one skips the case.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Why the case is not to be judged. Every device then skips it.
    #[serde(default, deserialize_with = "reason")]
    #[schemars(with = "Option<ReasonForms>")]
    pub skip: Option<String>,
    /// Why the outputs' values are not compared. The kernel must still build, end and stay in bounds.
    #[serde(default, deserialize_with = "reason")]
    #[schemars(with = "Option<ReasonForms>")]
    pub ignore_values: Option<String>,
    /// Says that an expected output with one value throughout is meant.
    #[serde(default)]
    pub constant_output: bool,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it describes a reason in the schema")]
enum ReasonForms {
    Text(String),
    False(bool),
}

/// Why a case is left out in some way. A word for "no" says that it is not, although YAML 1.2 reads most as text.
fn reason<'de, D: de::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    const NO: [&str; 8] = ["no", "n", "off", "false", "none", "null", "never", "0"];
    match Value::deserialize(deserializer)? {
        Value::Null | Value::Bool(false) => Ok(None),
        Value::Number(number) if number.as_u64() == Some(0) => Ok(None),
        Value::String(text) if NO.iter().any(|word| text.trim().eq_ignore_ascii_case(word)) => Ok(None),
        Value::String(text) if !text.trim().is_empty() => Ok(Some(text)),
        _ => Err(de::Error::custom("it must say why, in a few words, or be `no`")),
    }
}

#[derive(Clone, JsonSchema)]
#[serde(untagged)]
pub enum Expect {
    Answers(IndexMap<String, InputSpec>),
    #[schemars(with = "SnapshotWord")]
    Snapshot,
}

named_enum! {
    enum SnapshotWord as "kind of `expect`" { Snapshot = "snapshot" }
}

impl Expect {
    pub fn is_snapshot(&self) -> bool {
        matches!(self, Expect::Snapshot)
    }

    pub fn answers(&self) -> impl Iterator<Item = (&String, &InputSpec)> {
        match self {
            Expect::Answers(answers) => answers.iter(),
            Expect::Snapshot => Default::default(),
        }
    }
}

impl Default for Expect {
    fn default() -> Self {
        Expect::Answers(IndexMap::new())
    }
}

/// A derived `untagged` would lose the place and the cause of a mistake within an answer.
impl<'de> Deserialize<'de> for Expect {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ExpectVisitor)
    }
}

struct ExpectVisitor;

impl<'de> de::Visitor<'de> for ExpectVisitor {
    type Value = Expect;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("`snapshot`, or a mapping of outputs to their known answers")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Expect, E> {
        text.parse().map(|SnapshotWord::Snapshot| Expect::Snapshot).map_err(E::custom)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, answers: A) -> Result<Expect, A::Error> {
        IndexMap::deserialize(de::value::MapAccessDeserializer::new(answers)).map(Expect::Answers)
    }
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceSpec {
    /// A program and its arguments. It runs in the case file's folder, and gets one more argument: a folder with
    /// `NAME.npy` for each input and `params.json`, where it writes `NAME.npy` for each output.
    pub command: Vec<String>,
    /// In seconds. By default that of `--timeout`.
    pub timeout: Option<f64>,
}

/// An image: one of `pattern`, `file` and `values`.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InputSpec {
    pub pattern: Option<Pattern>,
    /// A picture, an `.npy` array, an NV12 frame, or raw data (`.raw`, `.bin`, `.gz`), relative to the case file.
    pub file: Option<PathBuf>,
    /// A row, a list of rows, or a list of rows of pixels.
    pub values: Option<Value>,
    /// Width and height.
    pub size: Option<[usize; 2]>,
    pub depth: Option<Depth>,
    pub channels: Option<usize>,
    pub seed: Option<u64>,
    /// A pattern's lowest and highest value.
    pub range: Option<[f64; 2]>,
    /// The value of `constant` and `impulse`.
    pub value: Option<Number>,
    /// The side of a square of `checker`.
    pub cell: Option<usize>,
    /// Mirrors the image out to this width and height.
    pub extend: Option<[usize; 2]>,
    /// Keeps only [x, y, width, height].
    pub crop: Option<[usize; 4]>,
    pub gray: bool,
    /// Takes one NV12 plane of the picture.
    pub plane: Option<Plane>,
    /// The region [x, y, width, height] that is the input. The rest stays around it in memory.
    pub roi: Option<[usize; 4]>,
    pub offset: Option<Spacing>,
    pub pitch: Option<Spacing>,
    /// Under `expect` only.
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OutputSpec {
    pub offset: Option<Spacing>,
    pub pitch: Option<Spacing>,
    pub tolerance: Option<Tolerance>,
    /// The input whose values the output holds before the kernel runs.
    pub starts_as: Option<String>,
    /// With a snapshot, `reference` or `agree_with`: the input whose size and type the output has, but for what the
    /// next keys say.
    pub like: Option<String>,
    pub size: Option<[usize; 2]>,
    pub depth: Option<Depth>,
    pub channels: Option<usize>,
}

impl OutputSpec {
    pub fn declares_shape(&self) -> bool {
        self.like.is_some() || self.size.is_some() || self.depth.is_some() || self.channels.is_some()
    }
}

named_enum! {
    pub enum SpacingRule as "spacing" { Tight = "tight", Padded = "padded", Odd = "odd" }
}

/// Bytes, or a rule that suits any width and depth.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number of bytes, tight, padded or odd")]
pub enum Spacing {
    Bytes(usize),
    Rule(SpacingRule),
}

/// A number, which may be `.nan`, `.inf` or `-.inf`.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
pub struct Number(pub f64);

impl TryFrom<Value> for Number {
    type Error = String;
    fn try_from(value: Value) -> Result<Self, String> {
        let special = value.as_str().and_then(|text| text.parse::<f64>().ok()).filter(|number| !number.is_finite());
        value.as_f64().or(special).map(Number).ok_or_else(|| format!("expected a number, not {value}"))
    }
}
