//! `atomics`: many items update 16 counters.

use super::Space;
use crate::names::named_enum;
use crate::ops::{Inputs, Prepared, Request, Task, Trace};
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, Skip, args};
use serde::{Deserialize, Serialize};

const COUNTERS: Shape = Shape { width: 16, height: 1, channels: 1, depth: Depth::I32 };

named_enum! {
    /// In the order of the kernel's constants.
    enum Function as "function" { Inc = "inc", Add = "add", Min = "min", Max = "max", Xor = "xor", Cmpxchg = "cmpxchg" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Atomics {
    function: Function,
    space: Space,
}

pub fn prepare(request: &mut Request) -> Prepared {
    request.single_channel("src", &[Depth::I16])?;
    Ok(Box::new(request.params::<Atomics>()?))
}

impl Task for Atomics {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", COUNTERS)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let mut counters = [0i32; 16];
        for value in inputs["src"].cropped().values::<i16>().iter().map(|&value| i32::from(value)) {
            let counter = &mut counters[(value & 15) as usize];
            *counter = match self.function {
                Function::Inc => *counter + 1,
                Function::Add | Function::Cmpxchg => counter.wrapping_add(value),
                Function::Min => value.min(*counter),
                Function::Max => value.max(*counter),
                Function::Xor => *counter ^ value,
            };
        }
        trace.output("dst", Image::from_values(COUNTERS, &counters));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (src, dst, program) =
            (builder.input("src"), builder.output("dst"), builder.program("blocks/atomics.cl", ""));
        let args = args![src, dst, src.size(), self.function as i32];
        if self.space == Space::Local {
            builder.launch_near(program, "atomics_local", [1, 1], [256, 1], args);
        } else {
            builder.launch(program, "atomics_clear", &[COUNTERS.width], &[1], args![dst]);
            builder.launch_grid(program, "atomics_global", src.size(), args);
        }
        Ok(())
    }
}
