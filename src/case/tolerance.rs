//! A tolerance that a case states.

use crate::pixels::Depth;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// A value passes if any of the stated measures admits it. With none stated the bits must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct Tolerance {
    abs: Option<PerChannel>,
    ulp: Option<f64>,
    rel: Option<PerChannel>,
    outliers: f64,
    most_outliers: usize,
    most_inexact: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
enum PerChannel {
    Same(f64),
    /// With the number of channels.
    Each([f64; MOST_LISTED], usize),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Measures {
    abs: Option<Numbers>,
    /// Steps between neighbouring values of the depth.
    ulp: Option<f64>,
    rel: Option<Numbers>,
    /// The share of values that may be outside the tolerance, at most 0.05.
    outliers: Option<f64>,
    /// The same as a number of values.
    most_outliers: Option<usize>,
    /// How many values may differ from the expected ones at all.
    most_inexact: Option<usize>,
}

/// One number, or one for each channel.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a finite number, or a list with one for each channel")]
enum Numbers {
    One(f64),
    List(Vec<f64>),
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

const MOST_OUTLIERS: f64 = 0.05;
/// The lanes of the widest vector.
const MOST_LISTED: usize = 16;

impl PerChannel {
    fn new(numbers: Numbers) -> Result<Self, String> {
        match numbers {
            Numbers::One(number) => Ok(PerChannel::Same(not_negative(number)?)),
            Numbers::List(list) if (1..=MOST_LISTED).contains(&list.len()) => {
                let mut each = [0.0; MOST_LISTED];
                for (place, number) in each.iter_mut().zip(&list) {
                    *place = not_negative(*number)?;
                }
                Ok(PerChannel::Each(each, list.len()))
            }
            Numbers::List(_) => Err(format!("a list in a tolerance has 1 to {MOST_LISTED} numbers")),
        }
    }

    /// For the value at `index` of an image.
    fn at(&self, index: usize) -> f64 {
        match self {
            PerChannel::Same(number) => *number,
            PerChannel::Each(each, channels) => each[index % channels],
        }
    }

    fn channels(self) -> Option<usize> {
        if let PerChannel::Each(_, channels) = self { Some(channels) } else { None }
    }
}

fn not_negative(number: f64) -> Result<f64, String> {
    if number < 0.0 { Err("a tolerance cannot be negative".into()) } else { Ok(number) }
}

impl TryFrom<Written> for Tolerance {
    type Error = String;
    fn try_from(Written(value): Written) -> Result<Self, String> {
        if value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("exact")) {
            return Ok(Tolerance::default());
        }
        if !value.is_object() {
            return Err(format!("a tolerance is `exact` or a mapping such as {{abs: 1}}, not {value}"));
        }
        let Measures { abs, ulp, rel, outliers, most_outliers, most_inexact } =
            crate::problem::typed(&value).map_err(|problem| problem.message)?;
        let abs = abs.map(PerChannel::new).transpose()?;
        let rel = rel.map(PerChannel::new).transpose()?;
        if let [Some(PerChannel::Each(_, one)), Some(PerChannel::Each(_, other))] = [abs, rel]
            && one != other
        {
            return Err("the lists of `abs` and `rel` must be as long as each other".into());
        }
        let ulp = ulp.map(not_negative).transpose()?;
        let outliers = outliers.unwrap_or(0.0);
        if !(0.0..=MOST_OUTLIERS).contains(&outliers) {
            return Err(format!("`outliers` must be 0 to {MOST_OUTLIERS}, not {outliers}"));
        }
        Ok(Tolerance { abs, ulp, rel, outliers, most_outliers: most_outliers.unwrap_or(0), most_inexact })
    }
}

impl Tolerance {
    pub fn is_exact(self) -> bool {
        self == Tolerance::default()
    }

    pub fn is_relative(&self) -> bool {
        self.rel.is_some()
    }

    /// How many channels it has numbers for, unless it has the same for all.
    pub fn channels(&self) -> Option<usize> {
        [self.abs, self.rel].into_iter().flatten().find_map(PerChannel::channels)
    }

    pub fn allowed_outliers(&self, values: usize) -> usize {
        ((self.outliers * values as f64) as usize).max(self.most_outliers)
    }

    pub fn most_inexact(&self) -> Option<usize> {
        self.most_inexact
    }

    /// The least and greatest float allowed at `index`. `None` if only the same bits will do, as for Inf and NaN.
    pub fn interval(&self, expected: f64, depth: Depth, index: usize) -> Option<[f64; 2]> {
        if !expected.is_finite() || !self.has_measure() {
            return None;
        }
        let radius = self.radius(expected, index);
        let steps = self.ulp.unwrap_or(0.0) as i128;
        let place = rank(depth.encode(expected), depth);
        let low = float_of_rank(place.saturating_sub(steps), depth).min(expected - radius);
        let high = float_of_rank(place.saturating_add(steps), depth).max(expected + radius);
        let (lowest, highest) = depth.range();
        Some([low.max(lowest), high.min(highest)])
    }

    /// The same for an integer, which may be too long for an `f64`.
    pub fn integer_interval(&self, expected: i128, depth: Depth, index: usize) -> Option<[i128; 2]> {
        if !self.has_measure() {
            return None;
        }
        let radius = self.radius(expected as f64, index).max(self.ulp.unwrap_or(0.0)) as i128;
        let [lowest, highest] = depth.integer_range();
        Some([expected.saturating_sub(radius).max(lowest), expected.saturating_add(radius).min(highest)])
    }

    fn has_measure(&self) -> bool {
        self.abs.is_some() || self.ulp.is_some() || self.rel.is_some()
    }

    /// The wider of what `abs` and `rel` allow.
    fn radius(&self, expected: f64, index: usize) -> f64 {
        let at = |measure: &Option<PerChannel>| measure.as_ref().map_or(0.0, |measure| measure.at(index));
        at(&self.abs).max(at(&self.rel) * expected.abs())
    }
}

/// The place of a value among all values of its depth, so that neighbours differ by 1. Both zeros have place 0.
pub fn rank(bits: u64, depth: Depth) -> i128 {
    if !depth.is_float() {
        return depth.integer(bits);
    }
    let sign_bit = 1 << (depth.bits() - 1);
    if bits >= sign_bit { -i128::from(bits - sign_bit) } else { bits.into() }
}

/// A place beyond the finite values gives the last of them.
fn float_of_rank(place: i128, depth: Depth) -> f64 {
    let highest = depth.encode(depth.range().1);
    let magnitude = place.unsigned_abs().min(highest.into());
    depth.decode(magnitude as u64).copysign(place as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn read(written: Value) -> Result<Tolerance, String> {
        serde_json::from_value(written).map_err(|error| error.to_string())
    }

    #[test]
    fn a_bad_tolerance_is_refused_with_its_cause() {
        let table = [
            (json!("loose"), "`exact` or a mapping"),
            (json!(1), "`exact` or a mapping"),
            (json!({"ulps": 1}), "ulps"),
            (json!({"abs": -0.5}), "negative"),
            (json!({"abs": [1, -1]}), "negative"),
            (json!({"abs": []}), "1 to 16"),
            (json!({"abs": [1], "rel": [1, 2]}), "as long as"),
            (json!({"abs": 1, "rel": -1}), "negative"),
            (json!({"outliers": 0.051}), "0 to 0.05"),
            (json!({"outliers": -0.01}), "0 to 0.05"),
        ];
        for (written, cause) in table {
            assert!(read(written.clone()).unwrap_err().contains(cause), "{written}");
        }
        assert!(read(json!("Exact")).unwrap().is_exact());
        assert!(!read(json!({"abs": 0})).unwrap().is_exact());
        assert_eq!(read(json!({"outliers": 0.05})).unwrap().allowed_outliers(59), 2);
    }

    #[test]
    fn a_float_gets_the_widest_interval_of_its_measures() {
        let table = [
            (json!("exact"), 1.0, None),
            (json!({"outliers": 0.01}), 1.0, None),
            (json!({"abs": 1}), f64::INFINITY, None),
            (json!({"ulp": 1}), f64::NAN, None),
            (json!({"abs": 0.5}), 3.0, Some([2.5, 3.5])),
            (json!({"abs": [9, 0.5], "rel": [9, 0]}), 3.0, Some([2.5, 3.5])),
            (json!({"rel": 0.25}), -8.0, Some([-10.0, -6.0])),
            (json!({"abs": 3, "rel": 0.25}), -8.0, Some([-11.0, -5.0])),
            (json!({"ulp": 2}), 2048.0, Some([2046.0, 2052.0])),
            (json!({"ulp": 2.9}), -2048.0, Some([-2052.0, -2046.0])),
            (json!({"ulp": 2, "abs": 3}), 2048.0, Some([2045.0, 2052.0])),
            (json!({"ulp": 1}), 0.0, Some([-1.0 / 16777216.0, 1.0 / 16777216.0])),
            (json!({"ulp": 1}), 65504.0, Some([65472.0, 65504.0])),
            (json!({"ulp": 1e300}), 1.0, Some([-65504.0, 65504.0])),
            (json!({"abs": 1e300}), 1.0, Some([-65504.0, 65504.0])),
        ];
        for (written, expected, interval) in table {
            assert_eq!(read(written.clone()).unwrap().interval(expected, Depth::F16, 3), interval, "{written}");
        }
    }

    #[test]
    fn an_integer_gets_an_exact_interval() {
        let top = i128::from(u64::MAX);
        let table = [
            (json!("exact"), 5, None),
            (json!({"abs": 1.9}), top - 5, Some([top - 6, top - 4])),
            (json!({"ulp": 2, "abs": 1}), top - 1, Some([top - 3, top])),
            (json!({"rel": 0.5}), 9, Some([5, 13])),
            (json!({"abs": 1e300}), 9, Some([0, top])),
        ];
        for (written, expected, interval) in table {
            assert_eq!(read(written.clone()).unwrap().integer_interval(expected, Depth::U64, 0), interval, "{written}");
        }
    }

    #[test]
    fn neighbours_differ_by_one_in_rank() {
        assert_eq!([0x8001, 0x8000, 0, 1, 0x3c00].map(|bits| rank(bits, Depth::F16)), [-1, 0, 0, 1, 0x3c00]);
        assert_eq!(rank((-5e-324f64).to_bits(), Depth::F64), -1);
        assert_eq!(rank(0xff, Depth::I8), -1);
        assert_eq!(rank(u64::MAX, Depth::U64), u64::MAX.into());
    }
}
