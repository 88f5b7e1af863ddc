//! How far another driver's result may lie from the captured one. It starts from exact, and allows only what other
//! rounding was seen to do.

use crate::pixels::{Depth, Image, Shape};

/// The moves are about twice what OpenCL allows. A tolerance is this many times what they did.
const MARGIN: f64 = 2.0;
/// An error is a *jump* if it is over this share of its value and of the typical one: rounding tipped a decision.
const JUMP_SHARE: f64 = 0.01;
/// Integers, and bytes of a packed pixel, that move by no more than this have not jumped.
const SMALL_STEP: f64 = 4.0;
/// The share of the values that a launch changed which may jump.
const MOST_JUMPS: f64 = 0.05;
const SAMPLED_VALUES: usize = 20_000;
const EXPONENTS: usize = 2048;

/// It displays as a case file states it.
#[derive(Clone, Default)]
pub struct Allowed {
    /// For each channel, if any moved.
    abs: Vec<f64>,
    rel: Vec<f64>,
    most_inexact: Option<usize>,
    most_outliers: usize,
    /// How many values were seen to move.
    pub moved: usize,
}

/// The share of the changed values that jumped.
#[derive(Debug)]
pub struct TooSensitive(pub f64);

/// The largest errors among values of one binary exponent.
#[derive(Clone, Copy, Default)]
struct Errors {
    abs: f64,
    rel: f64,
}

/// `others` are what the launch gave under other rounding, and `start` is what the output held before it.
pub fn measure(result: &Image, start: Option<&Image>, others: &[Image]) -> Result<Allowed, TooSensitive> {
    if others.iter().all(|other| other == result) {
        return Ok(Allowed::default());
    }
    let Shape { channels, depth, .. } = result.shape();
    // Zeros are left out, since a sparse result is all about its other values.
    let changed =
        |index: &usize| result.bits(*index) != 0 && start.is_none_or(|it| it.bits(*index) != result.bits(*index));
    let changed = Vec::from_iter((0..result.shape().len()).filter(changed));
    let sizes = sampled_sizes(result, &changed);
    let least_jump = least_jump(sizes.concat(), depth);

    let mut errors = vec![vec![Errors::default(); EXPONENTS]; channels];
    let mut allowed = Allowed::default();
    let mut jumps = 0;
    for index in 0..result.shape().len() {
        let Some(error) = largest_error(result, others, index) else { continue };
        let size = result.number(index).abs();
        allowed.moved += 1;
        if error.is_finite() && error <= least_jump.max(JUMP_SHARE * size) {
            let known = &mut errors[index % channels][(size.to_bits() >> 52) as usize];
            *known = Errors { abs: known.abs.max(error), rel: known.rel.max(error / size) };
        } else {
            jumps += 1;
        }
    }
    if jumps as f64 > MOST_JUMPS * changed.len() as f64 {
        return Err(TooSensitive(jumps as f64 / changed.len().max(jumps) as f64));
    }
    allowed.most_outliers = 2 * jumps;
    if allowed.moved > jumps {
        for (errors, sizes) in errors.iter().zip(&sizes) {
            let Errors { abs, rel } = with_margin(tightest(errors, sizes, depth), depth);
            allowed.abs.push(abs);
            allowed.rel.push(rel);
        }
        // One count or label may be off by 1, but all of them may not.
        if !depth.is_float() && allowed.moved < changed.len() {
            allowed.most_inexact = Some((2 * allowed.moved + 2).min((allowed.moved + changed.len()) / 2));
        }
    }
    Ok(allowed)
}

/// `None` if all have the result's bits at `index`. A NaN or an infinity is infinitely far from a number.
fn largest_error(result: &Image, others: &[Image], index: usize) -> Option<f64> {
    let bits = result.bits(index);
    let mut largest: Option<f64> = None;
    for other in others.iter().filter(|other| other.bits(index) != bits) {
        let (value, moved) = (result.number(index), other.number(index));
        let error = match (value - moved).abs() {
            _ if value.is_nan() && moved.is_nan() => continue,
            _ if !result.shape().depth.is_float() => result.integer(index).abs_diff(other.integer(index)) as f64,
            error if error.is_nan() => f64::INFINITY,
            error => error,
        };
        largest = Some(largest.unwrap_or(0.0).max(error));
    }
    largest
}

/// For each channel, the finite magnitudes of some of the values at these indices.
fn sampled_sizes(result: &Image, indices: &[usize]) -> Vec<Vec<f64>> {
    let channels = result.shape().channels;
    let mut sizes = vec![Vec::new(); channels];
    // An odd step meets every channel of a vector.
    for &index in indices.iter().step_by((indices.len() / SAMPLED_VALUES) | 1) {
        let size = result.number(index).abs();
        if size.is_finite() && size > 0.0 {
            sizes[index % channels].push(size);
        }
    }
    sizes
}

fn least_jump(mut sizes: Vec<f64>, depth: Depth) -> f64 {
    // The largest may be a marker, such as FLT_MAX.
    sizes.retain(|size| *size < 1e30);
    sizes.sort_by(f64::total_cmp);
    let typical = sizes.get(sizes.len() * 9 / 10).copied().unwrap_or(0.0);
    match depth.is_float() {
        // In a spectrum most values are the noise of a few peaks.
        true => (JUMP_SHARE * typical).max(1e-5 * sizes.last().unwrap_or(&0.0)),
        false => (JUMP_SHARE * typical).max(SMALL_STEP),
    }
}

/// Of the pairs of `abs` and `rel` that cover all errors, the one that leaves the channel's values the least room.
fn tightest(by_exponent: &[Errors], sizes: &[f64], depth: Depth) -> Errors {
    let errors = Vec::from_iter(by_exponent.iter().filter(|errors| errors.abs > 0.0));
    let with_rel = |rel: f64| {
        let uncovered = errors.iter().filter(|errors| errors.rel > rel);
        Errors { abs: uncovered.map(|errors| errors.abs).fold(0.0, f64::max), rel }
    };
    let room = |pair: Errors| sizes.iter().map(|size| pair.abs.max(pair.rel * size).ln()).sum::<f64>();
    let mut best = with_rel(0.0);
    if depth.is_float() || best.abs > SMALL_STEP && depth.bytes() >= 4 {
        for pair in errors.iter().filter(|errors| errors.rel <= JUMP_SHARE).map(|errors| with_rel(errors.rel)) {
            if room(pair) < room(best) {
                best = pair;
            }
        }
    }
    best
}

fn with_margin(Errors { abs, rel }: Errors, depth: Depth) -> Errors {
    let abs = match depth.bytes() {
        _ if depth.is_float() => MARGIN * abs,
        // A pixel that rounds the other way is off by 1, however large the cause.
        1 | 2 => MARGIN * abs - abs.min(1.0),
        _ => MARGIN * abs,
    };
    Errors { abs, rel: MARGIN * rel }
}

/// Whether the integers are pixels with a channel in each byte: they move far, but none of their bytes does.
pub fn is_packed(result: &Image, others: &[Image]) -> bool {
    let shape = result.shape();
    if shape.depth.is_float() || shape.depth.bytes() == 1 {
        return false;
    }
    let (mut far, mut far_by_bytes) = (0, 0);
    for other in others.iter().filter(|other| *other != result) {
        for index in (0..shape.len()).filter(|&index| result.integer(index).abs_diff(other.integer(index)) >= 128) {
            let mut bytes = result.value_bytes(index).iter().zip(other.value_bytes(index));
            far += 1;
            far_by_bytes += usize::from(bytes.any(|(own, moved)| f64::from(own.abs_diff(*moved)) > SMALL_STEP));
        }
    }
    far > 10 * far_by_bytes
}

impl Allowed {
    /// Lets a zero have either sign.
    pub fn with_any_zero(mut self) -> Self {
        if self.abs.is_empty() {
            self.abs.push(0.0);
        }
        self
    }
}

impl std::fmt::Display for Allowed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut keys = Vec::new();
        let has_rel = self.rel.iter().any(|rel| *rel > 0.0);
        if self.abs.iter().any(|abs| *abs > 0.0 || !has_rel) {
            keys.push(format!("abs: {}", numbers(&self.abs)));
        }
        if has_rel {
            keys.push(format!("rel: {}", numbers(&self.rel)));
        }
        keys.extend(self.most_inexact.map(|count| format!("most_inexact: {count}")));
        if self.most_outliers > 0 {
            keys.push(format!("most_outliers: {}", self.most_outliers));
        }
        if keys.is_empty() { write!(f, "exact") } else { write!(f, "{{{}}}", keys.join(", ")) }
    }
}

fn numbers(values: &[f64]) -> String {
    let text =
        |value: &f64| if value.fract() == 0.0 && *value < 1e6 { value.to_string() } else { format!("{value:.1e}") };
    match values {
        [value] => text(value),
        _ => format!("[{}]", Vec::from_iter(values.iter().map(text)).join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Sample;

    fn image<T: Sample>(channels: usize, values: &[T]) -> Image {
        Image::from_values(Shape::new(values.len() / channels, 1, channels, T::DEPTH), values)
    }

    fn measured<T: Sample>(channels: usize, result: &[T], moves: &[(usize, T)]) -> String {
        let mut other = result.to_vec();
        moves.iter().for_each(|(index, value)| other[*index] = *value);
        match measure(&image(channels, result), None, &[image(channels, &other)]) {
            Ok(allowed) => allowed.to_string(),
            Err(TooSensitive(share)) => format!("{share:.2} jump"),
        }
    }

    #[test]
    fn only_what_moved_is_allowed() {
        let labels = Vec::from_iter(1..=100);
        assert_eq!(measured(1, &labels, &[]), "exact");
        assert_eq!(measured(1, &labels, &[(4, 6)]), "{abs: 2, most_inexact: 4}");
        assert_eq!(measured(1, &labels, &[(4, 90)]), "{most_outliers: 2}");
        assert_eq!(measured(2, &[9u8, 200, 7, 100], &[(1, 201)]), "{abs: [0, 1], most_inexact: 2}");
    }

    #[test]
    fn a_large_value_widens_nothing_for_a_small_one() {
        let moves = [(1, 1.000001e12f32)];
        assert_eq!(measured(2, &[7.0, 1e12], &moves), "{abs: [0, 2.0e6]}");
        assert_eq!(measured(1, &[7.0, 1e12], &moves), "{rel: 2.0e-6}");
    }

    #[test]
    fn jumps_are_counted_against_the_values_that_were_changed() {
        let mut mask = vec![0u8; 10_000];
        mask[..10].fill(255);
        assert_eq!(measured(1, &mask, &[(0, 0)]), "0.10 jump");
    }

    #[test]
    fn packed_pixels_are_told_from_numbers() {
        let is_packed = |own: u32, moved: u32| is_packed(&image(1, &[own]), &[image(1, &[moved])]);
        assert!(is_packed(0xff20_3040, 0xff21_3040));
        assert!(!is_packed(0x30ff, 0x3100) && !is_packed(1_000_000, 1_000_700));
    }
}
