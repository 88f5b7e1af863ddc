//! `lut`: each byte of the source picks an entry of a table.

mod plan;

use crate::pixels::{Depth, Image, Sample, Shape, with_depth};
use crate::plan::{Builder, Skip};
use crate::problem::require;
use crate::task::variants::variants;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

variants! {
    enum Variant { Plain = "plain", LocalTable = "local_table", Fast = "fast"; when named: FastGpu = "fast_gpu" }
}

pub const DEFINITION: Definition = Definition {
    variants: Variant::USUAL,
    forced_variants: Variant::FORCED,
    ..Definition::new("lut", &["src", "table"], prepare)
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    /// Accepted as everywhere else. A look-up reads no neighbours, so it has no effect.
    isolated: bool,
}

struct Lut {
    src: Shape,
    table: Shape,
}

fn prepare(request: &mut Request) -> Prepared {
    request.params::<Params>()?;
    let (src, table) = (request.shape("src"), request.shape("table"));
    require!(src.depth == Depth::U8, "inputs.src", "`src` must be u8, not {}", src.depth);
    require!(
        (table.width, table.height) == (256, 1) && [1, src.channels].contains(&table.channels),
        "inputs.table",
        "`table` must be 256x1 with 1 or {} channels, not {table}",
        src.channels
    );
    Ok(Box::new(Lut { src, table }))
}

impl Task for Lut {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src.with_depth(self.table.depth))]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, table) = (inputs["src"].cropped(), inputs["table"].cropped());
        trace.output("dst", with_depth!(self.table.depth, T => look_up::<T>(&src, &table)));
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        plan::plan(self, Variant::named(variant), builder);
        Ok(())
    }

    fn is_picture(&self, input: &str) -> bool {
        input != "table"
    }

    fn traits(&self) -> Traits {
        Traits { copies_bits: true, integer_only: true, ..Traits::default() }
    }
}

fn look_up<T: Sample>(src: &Image, table: &Image) -> Image {
    let channels = table.shape().channels;
    let tables: Vec<[T; 256]> = (0..channels).map(|c| std::array::from_fn(|index| table.at(index, 0, c))).collect();
    Image::from_rows(src.shape().with_depth(T::DEPTH), |y, out: &mut [T]| {
        let pairs = out.iter_mut().zip(src.row::<u8>(y));
        match tables.as_slice() {
            [shared] => pairs.for_each(|(out, &index)| *out = shared[usize::from(index)]),
            each => pairs.zip(each.iter().cycle()).for_each(|((out, &index), own)| *out = own[usize::from(index)]),
        }
    })
}
