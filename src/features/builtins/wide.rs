//! Numbers of about 100 bits, as the sum of two `f64`.
//!
//! `pxfm` rounds its results to an `f64`. That is the true value as far as f32 and f16 can tell, but an error in
//! ulp of a double needs a few bits more. These functions supply them.

use crate::pixels::power_of_two;
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    /// The nearest `f64`.
    pub high: f64,
    pub low: f64,
}

/// Enough terms of a Taylor series for an argument below 1.
const TERMS: u32 = 24;

impl Wide {
    pub const UNKNOWN: Wide = Wide { high: f64::NAN, low: f64::NAN };
    pub const ONE: Wide = Wide { high: 1.0, low: 0.0 };
    pub const PI: Wide = Wide { high: std::f64::consts::PI, low: 1.2246467991473532e-16 };
    pub const LN_2: Wide = Wide { high: std::f64::consts::LN_2, low: 2.3190468138462996e-17 };
    pub const LN_10: Wide = Wide { high: std::f64::consts::LN_10, low: -2.1707562233822494e-16 };

    /// Exact.
    pub fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Wide { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// Exact.
    pub fn product(a: f64, b: f64) -> Self {
        let high = a * b;
        Wide { high, low: libm::fma(a, b, -high) }
    }

    pub fn sqrt(self) -> Self {
        if self.high > 0.0 && self.high < 1e-200 {
            // The square of the root would lose its low part.
            return (self * power_of_two(400)).sqrt() * power_of_two(-200);
        }
        let root = self.high.sqrt();
        if root == 0.0 { self } else { Wide::sum(root, (self - Wide::product(root, root)).high / (2.0 * root)) }
    }

    pub fn exp(self) -> Self {
        let twos = libm::round(self.high / Wide::LN_2.high);
        if twos.is_nan() || twos.abs() > 1000.0 {
            return Wide::UNKNOWN;
        }
        ((self - Wide::LN_2 * twos).exp_m1() + 1.0) * power_of_two(twos as i32)
    }

    pub fn exp_m1(self) -> Self {
        if self.high.abs() > 0.5 {
            return self.exp() - 1.0;
        }
        let mut sum = Wide::ONE;
        for n in (2..=TERMS).rev() {
            sum = sum * self / f64::from(n) + 1.0;
        }
        sum * self
    }

    /// One step of Newton's method from the logarithm as an `f64`.
    pub fn ln(self) -> Self {
        if (self.high - 1.0).abs() < 0.5 {
            return (self - 1.0).ln_1p();
        }
        let guess = pxfm::f_log(self.high);
        self * Wide::from(-guess).exp() - 1.0 + guess
    }

    pub fn ln_1p(self) -> Self {
        if self.high.abs() > 0.5 {
            return (self + 1.0).ln();
        }
        let guess = pxfm::f_log1p(self.high);
        (self - Wide::from(guess).exp_m1()) / (self + 1.0) + guess
    }

    /// The sine and cosine. Unknown for angles too large for the bits of pi that are kept here.
    pub fn sin_cos(angle: f64) -> [Self; 2] {
        const THIRD_PART_OF_PI: f64 = -2.9947698097183397e-33;
        if angle.abs() > 1e12 {
            return [Wide::UNKNOWN; 2];
        }
        let quarters = libm::round(2.0 * angle / Wide::PI.high);
        let mut rest = Wide::from(angle);
        for part in [Wide::PI.high, Wide::PI.low, THIRD_PART_OF_PI] {
            rest = rest - Wide::product(quarters / 2.0, part);
        }
        rest.sin_cos_after(quarters)
    }

    /// The sine and cosine of pi times `turns`.
    pub fn sin_cos_pi(turns: f64) -> [Self; 2] {
        let quarters = libm::round(2.0 * turns);
        (Wide::PI * (turns - quarters / 2.0)).sin_cos_after(quarters)
    }

    /// Of this small angle plus a whole number of quarter turns.
    fn sin_cos_after(self, quarters: f64) -> [Self; 2] {
        let square = self * self;
        let mut sin = Wide::ONE;
        for n in (1..=TERMS / 2).rev() {
            sin = Wide::ONE - sin * square / f64::from(2 * n * (2 * n + 1));
        }
        sin = sin * self;
        let cos = (Wide::ONE - sin * sin).sqrt();
        [[sin, cos], [cos, -sin], [-sin, -cos], [-cos, sin]][quarters.rem_euclid(4.0) as usize]
    }

    /// One step of Newton's method from the angle as an `f64`.
    pub fn atan2(y: Wide, x: Wide) -> Self {
        let guess = pxfm::f_atan2(y.high, x.high);
        let [sin, cos] = Wide::sin_cos(guess);
        let size = y.high.abs().max(x.high.abs());
        let (y, x) = (y / size, x / size);
        (y * cos - x * sin) / (x * cos + y * sin) + guess
    }
}

impl From<f64> for Wide {
    fn from(high: f64) -> Self {
        Wide { high, low: 0.0 }
    }
}

impl Neg for Wide {
    type Output = Wide;
    fn neg(self) -> Wide {
        Wide { high: -self.high, low: -self.low }
    }
}

impl<T: Into<Wide>> Add<T> for Wide {
    type Output = Wide;
    fn add(self, other: T) -> Wide {
        let other = other.into();
        let highs = Wide::sum(self.high, other.high);
        let lows = Wide::sum(self.low, other.low);
        let rough = Wide::sum(highs.high, highs.low + lows.high);
        Wide::sum(rough.high, rough.low + lows.low)
    }
}

impl<T: Into<Wide>> Sub<T> for Wide {
    type Output = Wide;
    fn sub(self, other: T) -> Wide {
        self.add(other.into().neg())
    }
}

impl<T: Into<Wide>> Mul<T> for Wide {
    type Output = Wide;
    fn mul(self, other: T) -> Wide {
        let other = other.into();
        let main = Wide::product(self.high, other.high);
        Wide::sum(main.high, main.low + (self.high * other.low + self.low * other.high))
    }
}

impl<T: Into<Wide>> Div<T> for Wide {
    type Output = Wide;
    fn div(self, other: T) -> Wide {
        let other = other.into();
        let quotient = self.high / other.high;
        Wide::sum(quotient, (self - other * quotient).high / other.high)
    }
}
