//! `mad24` and `float_math`: one arithmetic built-in or operator on each value.

use crate::names::named_enum;
use crate::ops::{Expected, Inputs, Prepared, Request, Task, Trace, Traits};
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Skip, args};
use crate::problem::{Problem, require};
use serde::{Deserialize, Serialize};

const OPERANDS: [&str; 3] = ["a", "b", "c"];

fn operand_shape(request: &Request, depth: Depth) -> Result<Shape, Problem> {
    let shape = request.single_channel("a", &[depth])?;
    for name in OPERANDS {
        require!(request.shape(name) == shape, format!("inputs.{name}"), "`{name}` must be like `a`, which is {shape}");
    }
    Ok(shape)
}

fn launch(builder: &mut Builder, kernel: &str, own_args: Vec<Arg>) -> Result<(), Skip> {
    let ([a, b, c], dst) = (OPERANDS.map(|name| builder.input(name)), builder.output("dst"));
    let program = builder.program("blocks/arithmetic.cl", "");
    builder.launch_grid(program, kernel, dst.size(), args![a, b, c, dst, dst.size(), own_args]);
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mad24Params {
    bits: usize,
    signed: bool,
}

struct Mad24(Shape, Mad24Params);

pub fn prepare_mad24(request: &mut Request) -> Prepared {
    let params: Mad24Params = request.params()?;
    require!(
        (6..=24).contains(&params.bits),
        "params.bits",
        "`bits` must be 6 to 24, so that both factors are in range"
    );
    Ok(Box::new(Mad24(operand_shape(request, Depth::I32)?, params)))
}

impl Task for Mad24 {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.0)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let ([a, b, c], Mad24Params { bits, signed }) = (OPERANDS.map(|name| inputs[name].cropped()), &self.1);
        let result = Image::from_fn(self.0, |x, y, _| {
            let top = |image: &Image, bits: usize| match image.at::<i32>(x, y, 0) {
                value if *signed => value >> (32 - bits),
                value => (value as u32 >> (32 - bits)) as i32,
            };
            top(&a, *bits) * top(&b, 30 - bits) + top(&c, 30)
        });
        trace.output("dst", result);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        launch(builder, "multiply_24", args![self.1.bits, self.1.signed])
    }
}

named_enum! {
    enum Function as "function" {
        Add = "add", Multiply = "multiply", MultiplyAdd = "multiply_add", Fma = "fma", Mad = "mad",
        Divide = "divide", Sqrt = "sqrt",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FloatParams {
    function: Function,
}

struct FloatMath(Shape, Function);

pub fn prepare_float(request: &mut Request) -> Prepared {
    let FloatParams { function } = request.params()?;
    Ok(Box::new(FloatMath(operand_shape(request, Depth::F32)?, function)))
}

/// What a result within `ulps` of the infinitely precise one can be.
fn within_ulps(precise: f64, ulps: f64) -> [f64; 2] {
    let exponent = f64::from_bits(precise.abs().max(f32::MIN_POSITIVE.into()).to_bits() & (0x7ff << 52));
    let radius = if precise.is_finite() { ulps * exponent * f64::from(f32::EPSILON) } else { f64::NAN };
    [precise - radius, precise + radius]
}

impl Task for FloatMath {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.0)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (operands, allowance) = (OPERANDS.map(|name| inputs[name].cropped()), trace.allowance);
        let at = |index: usize| operands.each_ref().map(|image| image.values::<f32>()[index]);
        let each = |function: fn(f32, f32, f32) -> f32| {
            Image::from_numbers(self.0, |index| {
                let [a, b, c] = at(index);
                function(a, b, c).into()
            })
        };
        let image = match self.1 {
            Function::Add => each(|a, b, _| a + b),
            Function::Multiply => each(|a, b, _| a * b),
            Function::MultiplyAdd => {
                trace.stage("a*b", each(|a, b, _| a * b));
                each(|a, b, c| a * b + c)
            }
            Function::Fma | Function::Mad => each(f32::mul_add),
            Function::Divide => each(|a, b, _| a / b),
            Function::Sqrt => each(|a, _, _| a.sqrt()),
        };
        let wide = |index: usize| at(index).map(f64::from);
        let expected = match self.1 {
            Function::MultiplyAdd if allowance.contraction => {
                let fused = each(f32::mul_add);
                Expected::between(image, |index| [fused.number(index); 2])
            }
            Function::Divide if allowance.loose_sqrt => {
                Expected::between(image, |i| within_ulps(wide(i)[0] / wide(i)[1], 2.5))
            }
            Function::Sqrt if allowance.loose_sqrt => Expected::between(image, |i| within_ulps(wide(i)[0].sqrt(), 3.0)),
            _ => image.into(),
        };
        trace.output("dst", expected);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        launch(builder, &format!("float_{}", self.1), Vec::new())
    }

    fn traits(&self) -> Traits {
        let describe: fn(f64) -> String =
            |worst| format!("OpenCL sets no bound for mad; it is at most {worst:e} from fma");
        let takes_sqrt = matches!(self.1, Function::Divide | Function::Sqrt);
        Traits { takes_sqrt, measured_only: (self.1 == Function::Mad).then_some(describe), ..Traits::default() }
    }
}
