//! A tolerance that a case states.

use crate::pixels::Depth;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// A value passes if any of the stated measures admits it. With none stated the bits must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct Tolerance {
    abs: Option<f64>,
    ulp: Option<f64>,
    rel: Option<f64>,
    outliers: f64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Measures {
    abs: Option<f64>,
    /// Steps between neighbouring values of the depth.
    ulp: Option<f64>,
    rel: Option<f64>,
    /// The share of values that may be outside the tolerance, at most 0.05.
    outliers: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
struct Written(#[schemars(with = "WrittenForms")] Value);

#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it describes `Written` in the schema")]
enum WrittenForms {
    Exact(#[schemars(regex(pattern = "^exact$"))] String),
    Measures(Measures),
}

impl TryFrom<Written> for Tolerance {
    type Error = String;
    fn try_from(Written(value): Written) -> Result<Self, String> {
        if value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("exact")) {
            return Ok(Tolerance::default());
        } else if !value.is_object() {
            return Err(format!("a tolerance is `exact` or a mapping such as {{abs: 1}}, not {value}"));
        }
        let Measures { abs, ulp, rel, outliers } = crate::problem::typed(&value).map_err(|problem| problem.message)?;
        let outliers = outliers.unwrap_or(0.0);
        if [abs, ulp, rel].iter().flatten().any(|measure| *measure < 0.0) {
            Err("a tolerance cannot be negative".into())
        } else if !(0.0..=0.05).contains(&outliers) {
            Err(format!("`outliers` must be 0 to 0.05, not {outliers}"))
        } else {
            Ok(Tolerance { abs, ulp, rel, outliers })
        }
    }
}

impl Tolerance {
    pub fn is_exact(self) -> bool {
        self == Tolerance::default()
    }

    pub fn allowed_outliers(self, values: usize) -> usize {
        (self.outliers * values as f64) as usize
    }

    /// The least and greatest value allowed. `None` if only the same bits will do, as for Inf and NaN.
    pub fn interval(self, expected: f64, depth: Depth) -> Option<[f64; 2]> {
        let by_radius = [self.abs, self.rel.map(|rel| rel * expected.abs())]
            .into_iter()
            .flatten()
            .map(|r| [expected - r, expected + r]);
        let by_steps = self
            .ulp
            .map(|ulp| [-ulp, ulp].map(|steps| from_rank(rank(expected, depth).saturating_add(steps as i64), depth)));
        let [low, high] = by_radius
            .chain(by_steps)
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .filter(|_| expected.is_finite())?;
        Some([low.max(depth.range().0), high.min(depth.range().1)])
    }
}

/// A value's place among all values of its depth, so that neighbours differ by 1.
pub fn rank(value: f64, depth: Depth) -> i64 {
    let magnitude = match depth {
        Depth::F32 => (value.abs() as f32).to_bits().into(),
        Depth::F64 => value.abs().to_bits() as i64,
        _ => return value as i64,
    };
    if value < 0.0 { -magnitude } else { magnitude }
}

fn from_rank(place: i64, depth: Depth) -> f64 {
    let magnitude = place.unsigned_abs().min(rank(depth.range().1, depth) as u64);
    match depth {
        Depth::F32 => f64::from(f32::from_bits(magnitude as u32)).copysign(place as f64),
        Depth::F64 => f64::from_bits(magnitude).copysign(place as f64),
        _ => place as f64,
    }
}
