//! `long_loop`, and `event_times`, which times it.

use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, Skip, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits, check_window_work};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LoopParams {
    outer: usize,
    inner: usize,
}

/// With `is_timed` the loop runs twice, and the two launches' profiling times are judged as well.
struct LongLoop {
    src: Shape,
    params: LoopParams,
    is_timed: bool,
}

pub fn prepare_loop(request: &mut Request) -> Prepared {
    let (src, params) = (request.single_channel("src", &[Depth::I32])?, request.params::<LoopParams>()?);
    let iterations = params.outer.max(1).saturating_mul(params.inner.max(1));
    require!(iterations <= 1 << 24, "params", "`outer` times `inner` must be at most 2^24");
    check_window_work("inner", src, iterations)?;
    Ok(Box::new(LongLoop { src, params, is_timed: false }))
}

pub fn prepare_event_times(request: &mut Request) -> Prepared {
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct NoParams {}
    request.params::<NoParams>()?;
    let src = request.single_channel("src", &[Depth::I32])?;
    Ok(Box::new(LongLoop { src, params: LoopParams { outer: 1, inner: 100 }, is_timed: true }))
}

impl Task for LongLoop {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let result = Image::from_fn(self.src, |x, y, _| {
            let counters =
                (0..self.params.outer as u32).flat_map(|j| (0..self.params.inner as u32).map(move |i| i + j));
            let advance =
                |value: u32, counter: u32| (value ^ (value >> 15)).wrapping_mul(2_654_435_761).wrapping_add(counter);
            counters.fold(src.at::<i32>(x, y, 0) as u32, advance) as i32
        });
        trace.output("dst", result);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let src = builder.input("src");
        let dst = builder.output("dst");
        let program = builder.program("blocks/control_flow.cl", "");
        builder.plan.judges_event_times = self.is_timed;
        for _ in 0..=usize::from(self.is_timed) {
            builder.launch_grid(
                program,
                "long_loop",
                dst.size(),
                args![src, dst, dst.size(), self.params.outer, self.params.inner],
            );
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits {
            steps: self.src.len() * self.params.outer * self.params.inner,
            integer_only: true,
            ..Traits::default()
        }
    }
}
