//! `barrier`: the items of a group exchange values, round after round.

use super::Space;
use crate::names::named_enum;
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Skip, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits, check_window_work};
use serde::{Deserialize, Serialize};

named_enum! {
    enum Variant as "variant" {
        /// One item for each value, where the device allows a group of that size.
        Plain = "plain",
        /// Fewer items, which take several values each.
        Folded = "folded",
    }
}

pub const FORCED_VARIANTS: &[&str] = &["folded"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    group: usize,
    rounds: usize,
    space: Space,
}

struct Barrier {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let src = request.single_channel("src", &[Depth::I32])?;
    let params: Params = request.params()?;
    require!((1..=8192).contains(&params.group), "params.group", "`group` must be 1 to 8192");
    require!(params.rounds <= 4096, "params.rounds", "`rounds` must be at most 4096");
    check_window_work("rounds", src, params.rounds)?;
    Ok(Box::new(Barrier { src, params }))
}

impl Barrier {
    /// Where a group exchanges its values, with room for `copies` of each.
    fn room(&self, builder: &mut Builder, copies: usize) -> Arg {
        match self.params.space {
            Space::Local => Arg::Local(copies * self.params.group * 4),
            Space::Global => Arg::Memory(builder.scratch("room", copies * self.src.bytes())),
        }
    }
}

impl Task for Barrier {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let result = Image::from_rows(self.src, |y, out: &mut [i32]| {
            out.copy_from_slice(src.row(y));
            for group in out.chunks_mut(self.params.group) {
                for round in 0..self.params.rounds {
                    let before = group.to_vec();
                    for (i, value) in group.iter_mut().enumerate() {
                        *value = value.wrapping_mul(3).wrapping_add(before[(i + round + 1) % before.len()]);
                    }
                }
            }
        });
        trace.output("dst", result);
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        let Params { group, rounds, space } = self.params;
        let Shape { width, height, .. } = self.src;
        let src = builder.input("src");
        let dst = builder.output("dst");
        let program = builder.program("blocks/control_flow.cl", "");
        let kernel = format!("barrier_{space}");
        let is_folded = match variant.parse().expect("the definition lists the variants") {
            Variant::Plain => group > builder.row_limit(&kernel),
            Variant::Folded => true,
        };
        if is_folded {
            let kernel = format!("barrier_folded_{space}");
            let items = group.div_ceil(2).min(builder.row_limit(&kernel));
            let args = args![src, dst, width, rounds, self.room(builder, 2), group];
            builder.launch(program, &kernel, &[width.div_ceil(group) * items, height], &[items, 1], args);
        } else {
            let args = args![src, dst, width, rounds, self.room(builder, 1)];
            builder.launch(program, &kernel, &[width, height], &[group, 1], args);
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
