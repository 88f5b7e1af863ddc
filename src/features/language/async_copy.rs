//! `async_copy`: a work-group copies a row into local memory and out again.

use super::{needs_extension, tight_input};
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Arg, Builder, Skip, args, defines};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    lanes: usize,
    /// Without it the copies are not strided.
    stride: Option<usize>,
}

struct AsyncCopy {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let (src, params) = (request.shape("src"), request.params::<Params>()?);
    require!([1, 2, 3, 4, 8, 16].contains(&params.lanes), "params.lanes", "`lanes` must be 1, 2, 3, 4, 8 or 16");
    require!(
        params.stride.is_none_or(|stride| (1..=4096).contains(&stride)),
        "params.stride",
        "`stride` must be 1 to 4096"
    );
    let copy = AsyncCopy { src, params };
    let room = copy.element_values();
    require!(src.row_len().is_multiple_of(room), "inputs.src", "a row of `src` must be whole vectors of {room} values");
    Ok(Box::new(copy))
}

impl AsyncCopy {
    /// A vector of three takes the room of four.
    fn element_values(&self) -> usize {
        self.params.lanes.next_power_of_two()
    }

    fn stride(&self) -> usize {
        self.params.stride.unwrap_or(1)
    }

    fn row_elements(&self) -> usize {
        self.src.row_len() / self.element_values()
    }

    /// How many elements of a row are copied.
    fn count(&self) -> usize {
        self.row_elements().div_ceil(self.stride())
    }
}

impl Task for AsyncCopy {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let element_bytes = self.element_values() * self.src.depth.bytes();
        let lane_bytes = self.params.lanes * self.src.depth.bytes();
        let mut dst = Image::zeros(self.src);
        let row_bytes = self.src.row_bytes();
        for (from, to) in src.bytes().chunks(row_bytes).zip(dst.bytes_mut().chunks_mut(row_bytes)) {
            let gathered = from.chunks(element_bytes).step_by(self.stride());
            for (element, place) in gathered.rev().zip(to.chunks_mut(element_bytes).step_by(self.stride())) {
                place[..lane_bytes].copy_from_slice(&element[..lane_bytes]);
            }
        }
        trace.output("dst", dst);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (depth, lanes) = (self.src.depth, self.params.lanes);
        super::needs_bits_of(builder.device, depth)?;
        builder.needs_fp64_for(&[depth])?;
        if depth == Depth::F16 {
            needs_extension(builder.device, "cl_khr_fp16")?;
        }
        let vector = |scalar: &str, lanes: usize| if lanes == 1 { scalar.into() } else { format!("{scalar}{lanes}") };
        let options = defines!(
            ELEMENT = vector(depth.cl_type(), lanes),
            BITS = vector(depth.cl_bits_type(), self.element_values()),
            PADDED = u8::from(lanes == 3)
        );
        let program = builder.program("blocks/async_copy.cl", &options);
        let src = tight_input(builder, "src");
        let dst = Arg::Memory(builder.tap("dst", self.src).memory);
        let room = Arg::Local(self.src.row_bytes());
        let stride = self.params.stride.unwrap_or(0);
        let args = args![src, dst, self.row_elements(), self.count(), stride, room.clone(), room];
        builder.launch_near(program, "async_copy_rows", [1, self.src.height], [16, 1], args);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { copies_bits: true, integer_only: true, ..Traits::default() }
    }
}
