//! `float_math`: one float operator or built-in on each value.

use super::allowed::{Allowed, expected};
use super::arithmetic::{OPERANDS, launch, operand_shape};
use crate::names::named_enum;
use crate::pixels::{Depth, Image, Rounding, Shape};
use crate::plan::{Builder, Skip};
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

named_enum! {
    enum Function as "function" {
        Add = "add", Multiply = "multiply", MultiplyAdd = "multiply_add", Fma = "fma", Mad = "mad",
        Divide = "divide", Sqrt = "sqrt",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: Function,
}

struct FloatMath {
    shape: Shape,
    function: Function,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { function } = request.params()?;
    Ok(Box::new(FloatMath { shape: operand_shape(request, Depth::F32)?, function }))
}

/// One function on one device, in one math mode. Its operands and results are f32 values, held in f64.
#[derive(Clone, Copy)]
struct Rules {
    function: Function,
    allowance: Allowance,
}

impl Rules {
    /// Rounds `value + residue`, where the residue is too small to change the f64.
    fn round(self, value: f64, residue: f64) -> f64 {
        let rounding = if self.allowance.rounds_to_zero { Rounding::TowardZero } else { Rounding::Nearest };
        Depth::F32.round(value, residue, rounding)
    }

    /// `a + b`, rounded once. The residue is what adding them in f64 lost.
    fn sum(self, a: f64, b: f64) -> f64 {
        let sum = a + b;
        let b_part = sum - a;
        let residue = if sum.is_finite() { (a - (sum - b_part)) + (b - b_part) } else { 0.0 };
        self.round(sum, residue)
    }

    /// The correctly rounded result. An f64 holds the product of two f32 values exactly.
    fn result(self, [a, b, c]: [f64; 3]) -> f64 {
        match self.function {
            Function::Add => self.sum(a, b),
            Function::Multiply => self.round(a * b, 0.0),
            Function::MultiplyAdd => self.sum(self.round(a * b, 0.0), c),
            Function::Fma | Function::Mad => self.sum(a * b, c),
            Function::Divide => self.round(a / b, 0.0),
            Function::Sqrt => self.round(a.sqrt(), 0.0),
        }
    }

    /// The other way to compute the function, where a device may choose between fusing and rounding twice.
    fn alternative(self) -> Option<Rules> {
        match self.function {
            Function::Mad => Some(Rules { function: Function::MultiplyAdd, ..self }),
            Function::MultiplyAdd if self.allowance.contraction => Some(Rules { function: Function::Fma, ..self }),
            _ => None,
        }
    }

    /// The result with its bound from "Relative Error as ULPs".
    fn bounded(self, operands @ [a, b, _]: [f64; 3]) -> Allowed {
        let Allowance { loose_sqrt, embedded, .. } = self.allowance;
        let value = self.result(operands);
        let (precise, ulps) = match self.function {
            Function::Divide if loose_sqrt => (a / b, if embedded { 3.0 } else { 2.5 }),
            Function::Sqrt if loose_sqrt => (a.sqrt(), if embedded { 4.0 } else { 3.0 }),
            _ => return Allowed::exactly(value),
        };
        Allowed { value, ..Allowed::within_ulps(precise, ulps, Depth::F32) }
    }

    fn allowed(self, operands: [f64; 3]) -> Allowed {
        let allowed = self.bounded(operands);
        if self.is_undefined(operands) {
            Allowed::anything(allowed.value)
        } else if self.allowance.flushes_denormals {
            self.with_flushing(allowed, operands)
        } else {
            allowed
        }
    }

    fn is_undefined(self, operands @ [a, b, _]: [f64; 3]) -> bool {
        let used = match self.function {
            Function::Sqrt => &operands[..1],
            Function::Add | Function::Multiply | Function::Divide => &operands[..2],
            Function::MultiplyAdd | Function::Fma | Function::Mad => &operands[..],
        };
        let product_overflows = self.alternative().is_some() && (a * b).abs() > f32::MAX.into();
        if self.allowance.finite_only && (product_overflows || used.iter().any(|operand| !operand.is_finite())) {
            return true;
        }
        // Relaxed math bounds a quotient only for operands from 2^-62 to 2^62.
        let limit = (1u64 << 62) as f64;
        let is_moderate = |operand: &f64| (1.0 / limit..=limit).contains(&operand.abs());
        self.allowance.relaxed && self.function == Function::Divide && !used.iter().all(is_moderate)
    }

    /// Adds what comes of taking any denormal operand, product or result as 0.
    fn with_flushing(self, mut allowed: Allowed, [a, b, c]: [f64; 3]) -> Allowed {
        let is_denormal = |value: f64| value != 0.0 && value.abs() < f32::MIN_POSITIVE.into();
        let rounds_product = self.function == Function::MultiplyAdd || self.alternative().is_some();
        if rounds_product && is_denormal(a * b) {
            allowed = allowed.reaching(c);
        }
        if [a, b, c].into_iter().any(is_denormal) {
            for chosen in 1..8 {
                let flush = |bit: u8, value: f64| if chosen & bit != 0 && is_denormal(value) { 0.0 } else { value };
                let flushed = [flush(1, a), flush(2, b), flush(4, c)];
                for rules in [self, self.alternative().unwrap_or(self)] {
                    let other = rules.bounded(flushed);
                    allowed = allowed.reaching(other.low).reaching(other.high);
                }
            }
        }
        allowed.or_flushed(Depth::F32)
    }
}

impl Task for FloatMath {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.shape)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let images = OPERANDS.map(|name| inputs[name].cropped());
        let operands = |index: usize| images.each_ref().map(|image| image.number(index));
        let results = |rules: Rules| Image::from_numbers(self.shape, |index| rules.result(operands(index)));
        let rules = Rules { function: self.function, allowance: trace.allowance };
        if self.function == Function::MultiplyAdd {
            trace.stage("a*b", results(Rules { function: Function::Multiply, ..rules }));
        }
        let mut dst = expected(self.shape, rules.allowance, |index| rules.allowed(operands(index)));
        dst.also = rules.alternative().map(results);
        trace.output("dst", dst);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        if self.function == Function::Mad && builder.device.embedded {
            return Err(Skip::optional("the embedded profile allows `mad` any result"));
        }
        launch(builder, &format!("float_{}", self.function), Vec::new())
    }

    fn traits(&self) -> Traits {
        Traits { takes_sqrt: matches!(self.function, Function::Divide | Function::Sqrt), ..Traits::default() }
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::{Function::*, *};

    const ULP: f64 = f32::EPSILON as f64;

    #[test]
    fn each_function_has_the_bound_of_its_profile_and_mode() {
        let exact = Allowance::default();
        let loose = Allowance { loose_sqrt: true, ..exact };
        let embedded = Allowance { embedded: true, ..loose };
        let truncating = Allowance { rounds_to_zero: true, ..exact };
        let relaxed = Allowance { relaxed: true, flushes_denormals: true, finite_only: true, ..loose };
        let around = |ulps: f64| [1.5 - ulps * ULP, 1.5 + ulps * ULP];
        let anything = [f64::NEG_INFINITY, f64::INFINITY];
        let tiny = f64::from(f32::MIN_POSITIVE) / 2.0;
        let table = [
            (Divide, [3.0, 2.0, 0.0], exact, around(0.0)),
            (Divide, [3.0, 2.0, 0.0], loose, around(2.5)),
            (Divide, [3.0, 2.0, 0.0], embedded, around(3.0)),
            (Divide, [3.0, 2.0, 0.0], relaxed, around(2.5)),
            (Divide, [3.0, 1e19, 0.0], relaxed, anything),
            (Sqrt, [2.25, 0.0, 0.0], loose, around(3.0)),
            (Sqrt, [2.25, 0.0, 0.0], embedded, around(4.0)),
            (Sqrt, [2.25, f64::NAN, 0.0], relaxed, around(3.0)),
            (Add, [1.0, 0.75 * ULP, 0.0], exact, [1.0 + ULP; 2]),
            (Add, [1.0, 0.75 * ULP, 0.0], truncating, [1.0; 2]),
            (Add, [1.0, -1e-30, 0.0], truncating, [1.0 - ULP / 2.0; 2]),
            (Add, [1.0, f64::INFINITY, 0.0], relaxed, anything),
            (Multiply, [tiny, 8.0, 0.0], exact, [8.0 * tiny; 2]),
            (Multiply, [tiny, 8.0, 0.0], relaxed, [0.0, 8.0 * tiny]),
            (Fma, [1.0 + ULP, 1.0 + ULP, -1.0 - 2.0 * ULP], relaxed, [ULP * ULP; 2]),
        ];
        for (function, operands, allowance, ends) in table {
            let allowed = Rules { function, allowance }.allowed(operands);
            assert_eq!([allowed.low, allowed.high], ends, "{function} of {operands:?} with {allowance:?}");
        }
    }

    #[test]
    fn mad_is_fused_or_rounded_twice_and_nothing_between() {
        let operands = [1.0 + ULP, 1.0 + ULP, -1.0 - 2.0 * ULP];
        let mad = Rules { function: Mad, allowance: Allowance::default() };
        assert_eq!(mad.allowed(operands), Allowed::exactly(ULP * ULP));
        assert_eq!(mad.alternative().unwrap().result(operands), 0.0);
        assert!(Rules { function: MultiplyAdd, ..mad }.alternative().is_none());
        assert!(Rules { function: Fma, ..mad }.alternative().is_none());
    }
}
