//! The id of a check. This file alone turns one into text, and text into one.

use serde::{Deserialize, Serialize};
use std::fmt;

const TIMED_PREFIX: &str = "bench";

/// A case: `OP/NAME`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseId {
    pub op: String,
    pub name: String,
}

/// One set of inputs and parameters of a case: `OP/NAME/AXIS=VALUE/...`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointId {
    /// The point is run to be timed. Its id then starts with `bench/`.
    pub is_timed: bool,
    pub case: CaseId,
    /// `AXIS=VALUE` for each axis of the case's matrix.
    pub settings: Vec<String>,
}

/// What is checked of a point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aspect {
    /// A device's outputs: `/VARIANT/MATH`.
    Device { variant: String, math: String },
    /// The reference's outputs, against their digest: `/golden`.
    Golden,
    /// The reference's outputs, against the case's known answers: `/expect`.
    Expect,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct CheckId {
    pub point: PointId,
    pub aspect: Aspect,
}

impl PointId {
    /// The id under which this point is timed at a size.
    pub fn timed_at(&self, [width, height]: [usize; 2]) -> PointId {
        let mut timed = PointId { is_timed: true, ..self.clone() };
        timed.settings.push(format!("size={width}x{height}"));
        timed
    }

    /// The point that a timed one was made from.
    pub fn untimed(&self) -> PointId {
        let mut original = PointId { is_timed: false, ..self.clone() };
        if self.is_timed {
            original.settings.pop();
        }
        original
    }

    /// The size that a timed point was given.
    pub fn timed_size(&self) -> Option<[usize; 2]> {
        let (width, height) = self.settings.last()?.strip_prefix("size=")?.split_once('x')?;
        Some([width.parse().ok()?, height.parse().ok()?])
    }

    /// The name of the point in timings: its id without the operation.
    pub fn workload(&self) -> String {
        let PointId { case, settings, .. } = self.untimed();
        [vec![case.name], settings].concat().join("/")
    }

    pub fn on_device(&self, variant: &str, math: &str) -> CheckId {
        CheckId { point: self.clone(), aspect: Aspect::Device { variant: variant.into(), math: math.into() } }
    }
}

impl CheckId {
    /// The id of the one check that belongs to no case: that a process can release everything and exit.
    pub fn of_probe() -> Self {
        let case = CaseId { op: "process".into(), name: "release_and_exit".into() };
        PointId { case, ..PointId::default() }.on_device("plain", "default")
    }

    pub fn is_of_probe(&self) -> bool {
        self.point.case.op == "process" && *self == Self::of_probe()
    }
}

impl fmt::Display for CaseId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.op, self.name)
    }
}

impl fmt::Display for PointId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_timed {
            write!(f, "{TIMED_PREFIX}/")?;
        }
        write!(f, "{}", self.case)?;
        self.settings.iter().try_for_each(|setting| write!(f, "/{setting}"))
    }
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Aspect::Device { variant, math } => write!(f, "{variant}/{math}"),
            Aspect::Golden => f.write_str("golden"),
            Aspect::Expect => f.write_str("expect"),
        }
    }
}

impl fmt::Display for CheckId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.point, self.aspect)
    }
}

impl std::str::FromStr for PointId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.split('/').collect();
        let is_timed = matches!(parts[..], [TIMED_PREFIX, _, _, .., size] if size.starts_with("size="));
        let [op, name, settings @ ..] = &parts[usize::from(is_timed)..] else {
            return Err(format!("`{text}` does not start with an operation and a case"));
        };
        let case = CaseId { op: op.to_string(), name: name.to_string() };
        Ok(PointId { is_timed, case, settings: settings.iter().map(|setting| setting.to_string()).collect() })
    }
}

impl std::str::FromStr for CheckId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let too_short = || format!("`{text}` is not the id of a check");
        let (rest, last) = text.rsplit_once('/').ok_or_else(too_short)?;
        match last {
            "golden" => Ok(CheckId { point: rest.parse()?, aspect: Aspect::Golden }),
            "expect" => Ok(CheckId { point: rest.parse()?, aspect: Aspect::Expect }),
            math => {
                let (point, variant) = rest.rsplit_once('/').ok_or_else(too_short)?;
                Ok(point.parse::<PointId>()?.on_device(variant, math))
            }
        }
    }
}

impl From<CheckId> for String {
    fn from(id: CheckId) -> String {
        id.to_string()
    }
}

impl TryFrom<String> for CheckId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_read_into_its_fields_and_printed_as_it_was() {
        let table = [
            ("lut/a/plain/strict", "lut/a", "a", "plain/strict"),
            ("lut/a/n=1/m=x/fast/relaxed", "lut/a", "a/n=1/m=x", "fast/relaxed"),
            ("lut/a/n=1/golden", "lut/a", "a/n=1", "golden"),
            ("lut/expect/expect", "lut/expect", "expect", "expect"),
            ("bench/lut/a/n=1/size=4x3/plain/strict", "lut/a", "a/n=1", "plain/strict"),
            ("bench/a/size=3/custom/default", "bench/a", "a/size=3", "custom/default"),
        ];
        for (text, case, workload, aspect) in table {
            let id: CheckId = text.parse().unwrap();
            assert_eq!(id.to_string(), text);
            assert_eq!(
                [id.point.case.to_string(), id.point.workload(), id.aspect.to_string()],
                [case, workload, aspect]
            );
        }
    }

    #[test]
    fn a_timed_point_leads_back_to_its_original() {
        let point: PointId = "lut/a/n=1".parse().unwrap();
        assert_eq!(point.timed_at([4, 3]).to_string(), "bench/lut/a/n=1/size=4x3");
        assert_eq!(point.timed_at([4, 3]).untimed(), point);
    }

    #[test]
    fn text_with_too_few_parts_is_no_id() {
        for text in ["", "lut", "lut/golden", "lut/plain/strict"] {
            assert!(text.parse::<CheckId>().is_err(), "{text}");
        }
    }
}
