//! What the wrong values of a stage have in common. The report groups failures by it.

use crate::names::named_enum;
use crate::pixels::Depth;
use serde::{Deserialize, Serialize};

named_enum! {
    /// What most of the wrong values are like.
    #[derive(Default)]
    pub enum Wrongness as "kind of wrong value" {
        /// They still hold their poison.
        Unwritten = "unwritten",
        Nan = "nan",
        /// Integers that are one too high or too low.
        OffByOne = "off_by_one",
        /// Floats within 0.2% of the expected ones.
        SlightlyOff = "slightly_off",
        /// 0 where -0 is expected, or the reverse.
        SignOfZero = "sign_of_zero",
        Zero = "zero",
        #[default]
        Other = "other",
    }
}

named_enum! {
    /// Where the wrong pixels lie.
    #[derive(Default)]
    pub enum Place as "place" {
        Everywhere = "everywhere",
        FirstRows = "first_rows",
        LastRows = "last_rows",
        FirstColumns = "first_columns",
        LastColumns = "last_columns",
        Borders = "borders",
        #[default]
        Scattered = "scattered",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Symptom {
    pub wrongness: Wrongness,
    pub place: Place,
    /// The only channels that are wrong. Empty if no channel stands out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub channels: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lanes: Option<Lanes>,
    /// The stage's depth, and its width and height.
    pub depth: Option<Depth>,
    pub size: [usize; 2],
}

/// With a row's values cut into vectors of `width`, only these lanes are wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lanes {
    pub width: usize,
    pub wrong: Vec<usize>,
}
