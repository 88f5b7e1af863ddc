//! `atomic_returns`: each item calls one atomic function on a cell of its own, so that the returned value is known.

use super::{Call, Function, WORDS, integer};
use crate::features::language::Space;
use crate::pixels::{Image, Shape};
use crate::plan::{Builder, Skip, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: Function,
    space: Space,
    #[serde(default)]
    old_names: bool,
}

struct Cells {
    shape: Shape,
    call: Call,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let shape = request.single_channel("a", &WORDS)?;
    require!(request.shape("b") == shape, "inputs.b", "`b` must be like `a`, which is {shape}");
    let Params { function, space, old_names } = request.params()?;
    let has_floats = shape.depth.bytes() == 4 && !old_names;
    require!(
        has_floats || function != Function::XchgFloat,
        "params.function",
        "`xchg_float` needs 32-bit words, and has no old name"
    );
    Ok(Box::new(Cells { shape, call: Call { function, space, word: shape.depth, old_names } }))
}

impl Task for Cells {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.shape), ("returned", self.shape)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (a, b) = (inputs["a"].cropped(), inputs["b"].cropped());
        let after = |index: usize| {
            let (old, operand) = (integer(&a, index), integer(&b, index));
            match self.call.function {
                // The kernel compares with the cell's value where `b` is odd, and elsewhere with one bit changed.
                Function::Cmpxchg if operand & 1 == 1 => operand,
                Function::Cmpxchg => old,
                function => function.apply(old, operand),
            }
        };
        trace.output("dst", Image::from_bits(self.shape, |index| after(index) as u64));
        trace.output("returned", a.clone());
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let program = self.call.program(builder)?;
        let [a, b] = ["a", "b"].map(|name| builder.input(name));
        let [dst, returned] = ["dst", "returned"].map(|name| builder.output(name));
        let args = args![a, b, dst, returned, dst.size(), self.call.function as i32, self.call.space == Space::Local];
        // The kernel has local cells for 64 items.
        builder.launch_near(program, "atomics_on_own_cell", dst.size(), [64, 1], args);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
