//! How far one call's result may be from the true value.

use super::call::Call;
use crate::pixels::Depth;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// Only the correctly rounded value will do.
    Rounded,
    /// That, or the value with these bits.
    Or(u64),
    /// The wider of the two measures holds. `is_own` says that the specification sets no bound here, and we do.
    Within { ulps: f64, absolute: f64, is_own: bool },
    /// The call is outside what the bound covers.
    Anything,
}

impl Limit {
    pub fn ulps(ulps: f64) -> Self {
        Limit::Within { ulps, absolute: 0.0, is_own: false }
    }

    pub fn absolute(absolute: f64) -> Self {
        Limit::Within { ulps: 0.0, absolute, is_own: false }
    }

    pub fn ulps_or_absolute(ulps: f64, absolute: f64) -> Self {
        Limit::Within { ulps, absolute, is_own: false }
    }

    /// See [`super::function::Function::ulps`].
    #[inline]
    pub fn from_table(call: &Call, single: [f64; 2], double: f64, half: [f64; 2]) -> Self {
        let profile = usize::from(call.arithmetic.embedded);
        let ulps = match call.depth() {
            Depth::F64 => double,
            Depth::F16 => half[profile],
            _ => single[profile],
        };
        if ulps == 0.5 { Limit::Rounded } else { Limit::ulps(ulps) }
    }

    /// Labels the limit as our own.
    pub fn own(self) -> Self {
        self.own_if(true)
    }

    pub fn own_if(self, is_own: bool) -> Self {
        match self {
            Limit::Within { ulps, absolute, .. } => Limit::Within { ulps, absolute, is_own },
            other => other,
        }
    }

    pub fn only_if(self, applies: bool) -> Self {
        if applies { self } else { Limit::Anything }
    }
}
