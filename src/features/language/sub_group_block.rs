//! `sub_group_block`: copies an image with Intel's block reads or block writes.

use super::{needs_extension, sub_group, tight_input};
use crate::names::named_enum;
use crate::pixels::{Depth, Layout, Shape};
use crate::plan::{Arg, Builder, ChannelOrder, ChannelType, Format, Role, Skip, args, defines};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

/// A multiple of every size of sub-group, since a block function must not be called by a partial one.
const GROUP: usize = 32;
/// Block functions do not convert, and take any texel of up to four bytes.
const FORMAT: Format = Format(ChannelOrder::Rgba, ChannelType::Uint8);

named_enum! {
    enum Direction as "direction" { Read = "read", Write = "write" }
}

named_enum! {
    enum Memory as "kind of memory" { Buffer = "buffer", Image = "image" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    direction: Direction,
    memory: Memory,
    lanes: usize,
}

struct Block {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let src = request.single_channel("src", &[Depth::U32, Depth::U16])?;
    let params: Params = request.params()?;
    require!([1, 2, 4, 8].contains(&params.lanes), "params.lanes", "`lanes` must be 1, 2, 4 or 8");
    let is_whole = src.width.is_multiple_of(GROUP) && src.height.is_multiple_of(params.lanes);
    require!(is_whole, "inputs.src", "the width of `src` must be a multiple of {GROUP}, and its height one of `lanes`");
    Ok(Box::new(Block { src, params }))
}

impl Task for Block {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        trace.output("dst", inputs["src"].cropped());
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let Params { direction, memory, lanes } = self.params;
        let is_short = self.src.depth == Depth::U16;
        needs_extension(builder.device, "cl_intel_subgroups")?;
        if is_short {
            needs_extension(builder.device, "cl_intel_subgroups_short")?;
        }
        let layout = Layout::tight(self.src);
        let src = match (direction, memory) {
            (Direction::Read, Memory::Image) => {
                Arg::Memory(builder.texture("src", Role::Input { layout, cropped: true }, self.src, FORMAT))
            }
            _ => tight_input(builder, "src"),
        };
        let dst = match (direction, memory) {
            (Direction::Write, Memory::Image) => {
                builder.texture("dst", Role::Stage { layout, written: None }, self.src, FORMAT)
            }
            _ => builder.tap("dst", self.src).memory,
        };
        let options = defines!(SHORT = u8::from(is_short), IMAGES = u8::from(memory == Memory::Image));
        let program = sub_group::program(builder, "blocks/sub_group_block.cl", &options);
        let items = [self.src.width, self.src.height / lanes];
        let kernel = format!("sub_group_block_{direction}");
        builder.launch(program, &kernel, &items, &[GROUP, 1], args![src, Arg::Memory(dst), lanes]);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
