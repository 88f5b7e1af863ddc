//! The common functions of floats. `min`, `max` and `clamp` of integers are with the integer functions.

use super::exact::{fmax, fmin};
use crate::features::builtins::call::Call;
use crate::features::builtins::function::{Function, Operand, VECTORS};
use crate::features::builtins::limit::Limit;
use crate::features::builtins::wide::Wide;
use crate::pixels::{Depth, exponent_of, power_of_two};

const SAME: Operand = Operand::SAME;
const SCALAR: Operand = Operand::SCALAR;
/// The bounds of `mix` and `smoothstep` are absolute, so no float could meet them for values much larger than pixels.
const LARGEST: f64 = 256.0;

pub fn rows() -> Vec<Function> {
    let angle =
        |name, reference| Function::unary(name, reference).ulps([2., 2.], 2., [2., 2.]).prescribed_if(|_| false);
    vec![
        angle("degrees", |x| times(x, Wide::from(180.0) / Wide::PI))
            .refined(|call| Wide::from(180.0) / Wide::PI * call.x()),
        angle("radians", |x| times(x, Wide::PI / 180.0)).refined(|call| Wide::PI / 180.0 * call.x()),
        Function::unary("sign", |x| {
            if x.is_nan() {
                0.0
            } else if x == 0.0 {
                x
            } else {
                x.signum()
            }
        })
        .prescribed_if(|call| !call.x().is_nan()),
        choice("max", fmax),
        with_scalars(choice("max", fmax), &[SAME, SCALAR]),
        choice("min", fmin),
        with_scalars(choice("min", fmin), &[SAME, SCALAR]),
        clamp(),
        with_scalars(clamp(), &[SAME, SCALAR, SCALAR]),
        step(),
        with_scalars(step(), &[SCALAR, SAME]),
        mix(),
        with_scalars(mix(), &[SAME, SAME, SCALAR]),
        smoothstep(),
        with_scalars(smoothstep(), &[SCALAR, SCALAR, SAME]),
    ]
}

fn times(x: f64, factor: Wide) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let scale = power_of_two(exponent_of(x));
    (factor * (x / scale)).high * scale
}

pub fn with_scalars(row: Function, arguments: &[Operand]) -> Function {
    row.form("with_scalar").takes(arguments).widths(VECTORS)
}

fn choice(name: &str, reference: fn(f64, f64) -> f64) -> Function {
    Function::binary(name, reference)
        .defined_if(|call| call.x().is_finite() && call.y().is_finite())
        .prescribed_if(|call| call.x() != call.y())
}

fn clamp() -> Function {
    Function::new("clamp", 3, |call| fmin(fmax(call.x(), call.y()), call.z()))
        .defined_if(|call| call.y() <= call.z())
        .prescribed_if(|_| false)
        .focus(|random| {
            let [a, b] = [random.everyday(), random.everyday()];
            let values = [random.everyday(), random.near(a), random.near(b)];
            [random.pick(&values), fmin(a, b), fmax(a, b)]
        })
}

fn step() -> Function {
    Function::binary("step", |edge, x| if x < edge { 0.0 } else { 1.0 })
}

fn mix() -> Function {
    Function::new("mix", 3, |call| Wide::sum(call.y(), -call.x()) * call.z() + call.x())
        .bound(|call, _| match call.depth() {
            Depth::F32 => Limit::absolute(1e-3).own_if(call.arithmetic.embedded),
            depth => Limit::absolute(8.0 * depth.ulp(call.x().abs().max(call.y().abs()))).own(),
        })
        .prescribed_if(|_| false)
        .defined_if(|call| call.x().abs() <= LARGEST && call.y().abs() <= LARGEST && (0.0..=1.0).contains(&call.z()))
        .focus(|random| [random.everyday() % LARGEST, random.everyday() % LARGEST, random.between(0.0, 1.0)])
}

fn smoothstep() -> Function {
    let reference = |call: &Call| {
        let ratio = Wide::sum(call.z(), -call.x()) / Wide::sum(call.y(), -call.x());
        let t = if (0.0..=1.0).contains(&ratio.high) { ratio } else { ratio.high.clamp(0.0, 1.0).into() };
        t * t * (t * -2.0 + 3.0)
    };
    Function::new("smoothstep", 3, reference)
        .bound(|call, _| match call.depth() {
            Depth::F32 => Limit::absolute(1e-5).own_if(call.arithmetic.embedded),
            // OpenCL leaves the precision of doubles open here, and NVIDIA's is that of a float.
            Depth::F64 => Limit::absolute(1e-5).own(),
            _ => Limit::absolute(16.0 * call.epsilon()).own(),
        })
        .prescribed_if(|_| false)
        .defined_if(|call| call.all_reals().all(|value| value.abs() <= LARGEST) && call.y() - call.x() >= 1.0 / 64.0)
        .focus(|random| {
            let low = random.signed_size(-4, 4);
            let width = random.size(-4, 5);
            [low, low + width, low + width * random.between(-0.25, 1.25)]
        })
}
