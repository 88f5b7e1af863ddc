//! `limits`: uses all that a device claims, and checks every part. docs/reference/limits.md says what each block demands.
//!
//! A block suits its calls to the device, so no reference can know its data. The worker compares what comes back with
//! the patterns that went in, and the only output is the number of wrong bytes.

mod arguments;
mod budget;
mod buffers;
mod groups;
mod image_arguments;
mod image_offsets;
mod image_shapes;
mod images;
mod launches;
mod patterns;
mod rectangles;
mod writer;

use crate::names::unknown;
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::Problem;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace, Traits};
use budget::UpTo;
use image_shapes::Kind;
use serde::{Deserialize, Serialize};
use writer::Writer;

pub const DEFINITIONS: [Definition; 1] = [Definition::new("limits", &[], prepare)];

const OUTPUT: &str = "wrong_bytes";

/// A block ends early if the device lacks what it tests.
type Ending = Result<(), Skip>;
type Blocks = &'static [(&'static str, fn(&mut Writer) -> Ending)];
type Block = Box<dyn Fn(&mut Writer) -> Ending + Send + Sync>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: String,
    /// With it, `block` names a command for images.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    image: Option<Kind>,
    #[serde(default)]
    up_to: UpTo,
}

fn prepare(request: &mut Request) -> Prepared {
    let Params { block, image, up_to } = request.params()?;
    let block: Block = match image {
        Some(kind) => {
            let command = find(images::BLOCKS, &block)?;
            Box::new(move |writer| command(writer, kind))
        }
        None => {
            let others = [
                buffers::BLOCKS,
                rectangles::BLOCKS,
                launches::BLOCKS,
                groups::BLOCKS,
                arguments::BLOCKS,
                image_arguments::BLOCKS,
            ];
            Box::new(find(&others.concat(), &block)?)
        }
    };
    Ok(Box::new(Limits { block, up_to }))
}

fn find<T: Copy>(blocks: &[(&str, T)], name: &str) -> Result<T, Problem> {
    let found = blocks.iter().find(|(own, _)| *own == name).map(|(_, block)| *block);
    found.ok_or_else(|| Problem::at("params.block", unknown("block", name, blocks.iter().map(|(own, _)| *own))))
}

fn output_shape() -> Shape {
    Shape::new(1, 1, 1, Depth::U64)
}

struct Limits {
    block: Block,
    up_to: UpTo,
}

impl Task for Limits {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![(OUTPUT, output_shape())]
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        trace.output(OUTPUT, Image::zeros(output_shape()));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let mut writer = Writer::new(builder, self.up_to);
        (self.block)(&mut writer)?;
        writer.finish();
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
