//! How far another driver's result may lie from the captured one.
//!
//! No bound can be derived for an unknown kernel. These are our own defaults, from what the kernel computes with.

use super::code::builtin_type;
use super::reading::Reading;
use crate::pixels::{Depth, with_depth};
use num_traits::AsPrimitive;
use std::collections::BTreeSet;

const SAMPLED_VALUES: usize = 100_000;
const LOOSE_OPTIONS: [&str; 2] = ["-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations"];

/// The least exact thing that a kernel computes with.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Arithmetic {
    Integers,
    Doubles,
    Floats,
    /// `native_` and `half_` functions, the type `half`, or relaxed math.
    Approximations,
    /// A GPU may filter with weights of 8 bits.
    LinearFilter,
}

impl Arithmetic {
    /// `words` are the kernel's tokens.
    pub fn of(words: &BTreeSet<&str>, options: &str, has_linear_sampler: bool) -> Arithmetic {
        let mut least_exact = Arithmetic::Integers;
        for kind in words.iter().map(|word| Arithmetic::of_word(word)) {
            if kind > least_exact {
                least_exact = kind;
            }
        }
        let is_relaxed = options.split_whitespace().any(|option| LOOSE_OPTIONS.contains(&option));
        match least_exact {
            Arithmetic::Integers => Arithmetic::Integers,
            _ if has_linear_sampler || words.contains("CLK_FILTER_LINEAR") => Arithmetic::LinearFilter,
            _ if is_relaxed => Arithmetic::Approximations,
            other => other,
        }
    }

    fn of_word(word: &str) -> Arithmetic {
        const APPROXIMATED: [&str; 14] = [
            "cos", "divide", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "recip", "rsqrt", "sin", "sqrt",
            "tan",
        ];
        let function = word.strip_prefix("native_").or(word.strip_prefix("half_"));
        if function.is_some_and(|name| APPROXIMATED.contains(&name))
            || ["fast_length", "fast_distance", "fast_normalize"].contains(&word)
        {
            return Arithmetic::Approximations;
        }
        let type_name = word.strip_prefix("convert_").and_then(|rest| rest.split('_').next()).unwrap_or(word);
        let is_number = word.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
        let is_fraction = is_number && !word.starts_with("0x") && word.contains(['.', 'e', 'E']);
        match builtin_type(type_name) {
            Some((Depth::F16, _)) => Arithmetic::Approximations,
            Some((Depth::F32, _)) => Arithmetic::Floats,
            Some((Depth::F64, _)) => Arithmetic::Doubles,
            _ if is_fraction && !word.ends_with(['f', 'F']) => Arithmetic::Doubles,
            _ if is_fraction || word.ends_with("_imagef") || word.ends_with("_imageh") => Arithmetic::Floats,
            _ => Arithmetic::Integers,
        }
    }

    /// The error that is allowed, as a share of the values' size.
    fn share(self) -> f64 {
        match self {
            Arithmetic::Integers => 0.0,
            Arithmetic::Doubles => 1e-9,
            Arithmetic::Floats => 1e-4,
            Arithmetic::Approximations => 2e-3,
            Arithmetic::LinearFilter => 1e-2,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Arithmetic::Integers => "the kernel computes with integers only",
            Arithmetic::Doubles => "the kernel computes with doubles",
            Arithmetic::Floats => "the kernel computes with floats",
            Arithmetic::Approximations => "the kernel uses halves, native functions or relaxed math",
            Arithmetic::LinearFilter => "the kernel reads images through the linear filter",
        }
    }
}

/// The least share of values that is let off where rounding may tip a decision.
pub const FEW_OUTLIERS: f64 = 0.001;

/// It displays as a case file states it.
#[derive(Default)]
pub struct Allowed {
    /// Such as `abs: 1`.
    measures: Vec<String>,
    pub outliers: f64,
}

impl std::fmt::Display for Allowed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut keys = self.measures.clone();
        if self.outliers > 0.0 {
            keys.push(format!("outliers: {:.4}", self.outliers));
        }
        if keys.is_empty() { write!(f, "exact") } else { write!(f, "{{{}}}", keys.join(", ")) }
    }
}

/// `rounding_error` widens the tolerance, up to the share that the least exact arithmetic has.
pub fn choose(arithmetic: Arithmetic, reading: Reading, before: &[u8], after: &[u8], rounding_error: f64) -> Allowed {
    let mut allowed = Allowed::default();
    if arithmetic == Arithmetic::Integers || reading.is_guess {
        return allowed;
    }
    let sizes = written_sizes(reading.depth, before, after);
    // The largest may be a marker, such as FLT_MAX.
    let typical = sizes.get(sizes.len() * 9 / 10).copied().unwrap_or(1.0);
    let least_error = rounding_error.min(Arithmetic::LinearFilter.share() * typical);
    if reading.depth.is_float() {
        // A result is rounded to the output's type at last, so a step or two of that must pass.
        let least = match reading.depth {
            Depth::F16 => 2e-3,
            Depth::F32 => 1e-6,
            _ => 0.0,
        };
        let share = arithmetic.share().max(least);
        allowed.measures =
            vec![format!("abs: {:.1e}", (share * typical).max(least_error)), format!("rel: {share:.1e}")];
    } else if sizes.last().is_none_or(|largest| *largest <= 2.0) {
        // These are decisions, such as a mask. A tolerance of 1 would let any pass, but rounding may tip a few.
        allowed.outliers = FEW_OUTLIERS;
    } else {
        allowed.measures = vec![format!("abs: {}", (arithmetic.share() * typical).max(least_error).ceil().max(1.0))];
    }
    allowed
}

/// The magnitudes of a sample of the values that the launch changed, sorted, without zeros, infinities and NaNs.
/// What it left alone may be anything, unless it left all alone.
fn written_sizes(depth: Depth, before: &[u8], after: &[u8]) -> Vec<f64> {
    let size = depth.bytes();
    let count = after.len() / size;
    // An odd step meets every channel of four.
    let places = (0..count).step_by((count / SAMPLED_VALUES) | 1).map(|index| index * size..(index + 1) * size);
    let mut written = Vec::from_iter(places.clone().filter(|place| before[place.clone()] != after[place.clone()]));
    if written.is_empty() {
        written.extend(places);
    }
    let value = |bytes: &[u8]| -> f64 { with_depth!(depth, T => bytemuck::pod_read_unaligned::<T>(bytes).as_()) };
    let mut sizes = Vec::from_iter(written.into_iter().map(|place| value(&after[place]).abs()));
    sizes.retain(|size| size.is_finite() && *size > 0.0);
    sizes.sort_by(f64::total_cmp);
    sizes
}

#[cfg(test)]
mod tests {
    use super::{Arithmetic::*, *};

    #[test]
    fn the_least_exact_word_decides() {
        let table = [
            ("int 0x1e half_width", "-cl-fast-relaxed-math", Integers),
            ("double4 0.5", "", Doubles),
            ("double 1e-3f", "", Floats),
            ("convert_float4_rte", "-cl-mad-enable", Floats),
            ("float", "-w -cl-fast-relaxed-math", Approximations),
            ("float native_exp", "", Approximations),
            ("read_imagef CLK_FILTER_LINEAR", "", LinearFilter),
        ];
        for (words, options, wanted) in table {
            assert_eq!(Arithmetic::of(&words.split(' ').collect(), options, false), wanted, "{words}");
        }
    }

    #[test]
    fn a_tolerance_fits_the_values_that_were_written() {
        let chosen = |arithmetic, depth, before: &[u8], after: &[u8]| {
            choose(arithmetic, Reading { depth, channels: 1, basis: "", is_guess: false }, before, after, 0.0)
                .to_string()
        };
        assert_eq!(chosen(Integers, Depth::U8, &[0, 0], &[200, 9]), "exact");
        assert_eq!(chosen(Floats, Depth::U8, &[0, 0], &[200, 9]), "{abs: 1}");
        assert_eq!(chosen(LinearFilter, Depth::U8, &[0, 0], &[200, 9]), "{abs: 2}");
        assert_eq!(chosen(Floats, Depth::U8, &[7, 7, 99], &[0, 1, 99]), "{outliers: 0.0010}");
        let [before, after] = [[0.0f32, 1e30], [250.0, 1e30]].map(bytemuck::cast::<_, [u8; 8]>);
        assert_eq!(chosen(Floats, Depth::F32, &before, &after), "{abs: 2.5e-2, rel: 1.0e-4}");
    }

    #[test]
    fn a_probe_widens_a_tolerance_to_a_hundredth_at_most() {
        let reading = Reading { depth: Depth::U16, channels: 1, basis: "", is_guess: false };
        let chosen = |error| choose(Floats, reading, &[0, 0], &5000u16.to_le_bytes(), error).to_string();
        assert_eq!([0.0, 12.0, 900.0].map(chosen), ["{abs: 1}", "{abs: 12}", "{abs: 50}"]);
    }
}
