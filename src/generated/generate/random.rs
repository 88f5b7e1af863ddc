//! The random choices that only programs need.

use crate::generated::tree::Scalar;
pub use crate::pixels::Random;

impl Random {
    /// A value at which arithmetic on this type tends to go wrong.
    pub fn edge(&mut self, scalar: Scalar) -> i128 {
        let [lowest, highest] = scalar.depth().integer_range();
        let power = 1i128 << self.below(scalar.bits() as usize);
        self.pick(&[0, 1, -1, lowest, lowest, highest, lowest + 1, highest - 1, power, power - 1, -power, 128, 255])
    }
}
