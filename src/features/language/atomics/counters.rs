//! `atomics`: many items update 16 counters.

use super::{Call, Function, WORDS, integer};
use crate::features::language::Space;
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Skip, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

const COUNTERS: usize = 16;
const HISTORY: Shape = Shape { width: COUNTERS, height: 1, channels: 1, depth: Depth::U32 };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: Function,
    space: Space,
}

struct Counters {
    src: Depth,
    call: Call,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let src = request.single_channel("src", &[&[Depth::I16], &WORDS[..]].concat())?.depth;
    let Params { function, space } = request.params()?;
    require!(function != Function::XchgFloat, "params.function", "`xchg_float` is for `atomic_returns` only");
    let word = if src == Depth::I16 { Depth::I32 } else { src };
    Ok(Box::new(Counters { src, call: Call { function, space, word, old_names: false } }))
}

impl Counters {
    fn dst(&self) -> Shape {
        HISTORY.with_depth(self.call.word)
    }

    /// `and` and an unsigned `min` could change nothing in a counter of 0, so theirs start with every bit set.
    fn start(&self) -> i32 {
        let Call { function, word, .. } = self.call;
        if function == Function::And || function == Function::Min && !word.is_signed() { -1 } else { 0 }
    }

    /// A hash of a counter's value, as `clc_mark` makes it.
    fn mark(&self, counter: i128) -> u32 {
        let high = if self.call.word.bytes() == 8 { (counter >> 32) as u32 } else { 0 };
        let mixed = (counter as u32 ^ high.wrapping_mul(40503)).wrapping_mul(2_654_435_761);
        mixed ^ (mixed >> 15)
    }
}

impl Task for Counters {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst())]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, function) = (inputs["src"].cropped(), self.call.function);
        let mut counters = [self.call.word.integer(self.start() as u64); COUNTERS];
        for value in (0..src.shape().len()).map(|index| integer(&src, index)) {
            let which = value & 15;
            // With one operand for each counter, the last exchange leaves the same value in any order.
            let operand = if function == Function::Xchg { which + 1 } else { value };
            counters[which as usize] = function.apply(counters[which as usize], operand);
        }
        trace.output("dst", Image::from_bits(self.dst(), |index| counters[index] as u64));
        // Each item adds mark(new) - mark(returned). If every returned value is right, only the two ends remain.
        let history = counters.map(|end| self.mark(end).wrapping_sub(self.mark(self.start().into())));
        trace.output("history", Image::from_values(HISTORY, &history));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let program = self.call.program(builder)?;
        let src = builder.input("src");
        let dst = builder.output("dst");
        let history = Arg::Memory(builder.tap("history", HISTORY).memory);
        let mut args = args![src, dst, history.clone(), src.size(), self.call.function as i32, self.src == Depth::I16];
        match self.call.space {
            Space::Local => {
                args.extend(args![self.start()]);
                builder.launch_near(program, "atomics_local", [1, 1], [256, 1], args);
            }
            Space::Global => {
                let twins = Arg::Memory(builder.scratch("twins", self.dst().bytes()));
                builder.launch(
                    program,
                    "atomics_clear",
                    &[COUNTERS],
                    &[1],
                    args![dst, history, twins.clone(), self.start()],
                );
                args.push(twins);
                builder.launch_grid(program, "atomics_global", src.size(), args);
            }
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
