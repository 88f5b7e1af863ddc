//! The values at which functions go wrong most often.

use crate::pixels::{Depth, power_of_two};

/// Their bits, the most telling first.
pub fn specials(depth: Depth) -> Vec<u64> {
    if depth.is_float() {
        floats(depth).into_iter().map(|value| bits_of(value, depth)).collect()
    } else {
        integers(depth).into_iter().map(|value| depth.wrap(value)).collect()
    }
}

fn floats(depth: Depth) -> Vec<f64> {
    let highest = depth.range().1;
    let least = depth.ulp(0.0);
    let normal = depth.smallest_normal();
    let epsilon = depth.ulp(1.0);
    // From here on every float is a whole number.
    let whole = 1.0 / epsilon;
    let mut values = vec![0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 1.0, -1.0];
    let sizes = [
        0.5,
        2.0,
        highest,
        least,
        2.5,
        3.0,
        normal,
        1.0 - epsilon / 2.0,
        1.0 + epsilon,
        0.5 - epsilon / 4.0,
        0.5 + epsilon / 2.0,
        1.5,
        0.25,
        normal - least,
        whole - 0.5,
        whole,
        whole + 1.0,
        2.0 * whole - 1.0,
        2.0 * whole + 2.0,
        10.0,
        255.0,
        power_of_two(depth.highest_exponent()),
    ];
    for size in sizes {
        values.extend([size, -size]);
    }
    values.push(-f64::NAN);
    values
}

fn integers(depth: Depth) -> Vec<i128> {
    let bits = i128::from(depth.bits());
    let top = 1 << (bits - 1);
    let root = 1 << (bits / 2);
    vec![0, 1, -1, top, top - 1, 2, root, -2, 3, -3, top + 1, top - 2, root - 1, -root, bits, bits - 1, bits + 1]
}

/// Like [`Depth::encode`], but a NaN becomes the same quiet one on any machine, with its sign.
pub fn bits_of(value: f64, depth: Depth) -> u64 {
    if !value.is_nan() || !depth.is_float() {
        return depth.encode(value);
    }
    let quiet_bit = 1 << (depth.precision() - 2);
    depth.encode(f64::INFINITY.copysign(value)) | quiet_bit
}
