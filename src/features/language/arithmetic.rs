//! `mad24`, and the three operands that it shares with `float_math`.

use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Skip, args};
use crate::problem::{Problem, require};
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

pub const OPERANDS: [&str; 3] = ["a", "b", "c"];

pub fn operand_shape(request: &Request, depth: Depth) -> Result<Shape, Problem> {
    let shape = request.single_channel("a", &[depth])?;
    for name in OPERANDS {
        require!(request.shape(name) == shape, format!("inputs.{name}"), "`{name}` must be like `a`, which is {shape}");
    }
    Ok(shape)
}

pub fn launch(builder: &mut Builder, kernel: &str, own_args: Vec<Arg>) -> Result<(), Skip> {
    let [a, b, c] = OPERANDS.map(|name| builder.input(name));
    let dst = builder.output("dst");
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

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
