//! `code_shape`: small kernels in shapes that have broken compilers. docs/reference/building-blocks.md lists them.

mod groups;
mod items;

use super::{needs_opencl_c_1_2, tight_input};
use crate::names::named_enum;
use crate::pixels::{Depth, Shape};
use crate::plan::{Arg, Builder, ChannelOrder, ChannelType, Format, Role, Skip, Texture, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

const GROUP: usize = 16;
const MOST_ROUNDS: u32 = 16;

/// The words of one work-group.
type Group = [u32; GROUP];

named_enum! {
    enum CodeShape as "shape" {
        ReturnBeforeBarrier = "return_before_barrier",
        ReturnBetweenBarriers = "return_between_barriers",
        ConditionalBarriers = "conditional_barriers",
        BarriersInBranches = "barriers_in_branches",
        BarrierInFunction = "barrier_in_function",
        UnevenLoopsBetweenBarriers = "uneven_loops_between_barriers",
        TreeReduction = "tree_reduction",
        LocalTile = "local_tile",
        FloatAtomics = "float_atomics",
        PrivateMatrix = "private_matrix",
        LoopExits = "loop_exits",
        SwitchFallthrough = "switch_fallthrough",
        Structs = "structs",
        StructArgument = "struct_argument",
        SwizzlesInPlace = "swizzles_in_place",
        NarrowIntegers = "narrow_integers",
        AliasedPointers = "aliased_pointers",
        ConstantTables = "constant_tables",
        ToneCurve = "tone_curve",
        SwitchOverImages = "switch_over_images",
        ImagesThroughFunctions = "images_through_functions",
        Declarations = "declarations",
    }
}

/// A reference takes the words and the number of rounds.
#[derive(Clone, Copy)]
enum Reference {
    OfGroup(fn(Group, u32) -> Group),
    OfItem(fn(u32, u32) -> u32),
}

impl CodeShape {
    /// Its file in kernels/blocks/shapes/, and its reference.
    fn definition(self) -> (&'static str, Reference) {
        use {CodeShape::*, Reference::*};
        match self {
            ReturnBeforeBarrier => ("barriers", OfGroup(groups::return_before_barrier)),
            ReturnBetweenBarriers => ("barriers", OfGroup(groups::return_between_barriers)),
            ConditionalBarriers => ("barriers", OfGroup(groups::conditional_barriers)),
            BarriersInBranches => ("barriers", OfGroup(groups::barriers_in_branches)),
            BarrierInFunction => ("barriers", OfGroup(groups::barrier_in_function)),
            UnevenLoopsBetweenBarriers => ("barriers", OfGroup(groups::uneven_loops_between_barriers)),
            TreeReduction => ("barriers", OfGroup(groups::tree_reduction)),
            LocalTile => ("barriers", OfGroup(groups::local_tile)),
            FloatAtomics => ("float_atomics", OfGroup(groups::float_atomics)),
            PrivateMatrix => ("data", OfItem(items::private_matrix)),
            LoopExits => ("data", OfItem(items::loop_exits)),
            SwitchFallthrough => ("data", OfItem(items::switch_fallthrough)),
            Structs => ("data", OfItem(items::structs)),
            StructArgument => ("data", OfItem(items::struct_argument)),
            SwizzlesInPlace => ("data", OfItem(items::swizzles_in_place)),
            NarrowIntegers => ("data", OfItem(items::narrow_integers)),
            AliasedPointers => ("data", OfItem(items::aliased_pointers)),
            ConstantTables => ("data", OfItem(items::constant_tables)),
            ToneCurve => ("data", OfItem(items::tone_curve)),
            SwitchOverImages => ("images", OfItem(items::switch_over_images)),
            ImagesThroughFunctions => ("images", OfItem(items::images_through_functions)),
            Declarations => ("declarations", OfItem(items::declarations)),
        }
    }
}

/// `CLC_MIX`: takes one more word into a hash.
fn mix(hash: u32, word: u32) -> u32 {
    hash.wrapping_mul(31).wrapping_add(word)
}

fn mix_all(words: impl IntoIterator<Item = u32>) -> u32 {
    words.into_iter().fold(0, mix)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    shape: CodeShape,
    rounds: u32,
}

struct Shaped {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let src = request.single_channel("src", &[Depth::U32])?;
    let params: Params = request.params()?;
    require!(src.len().is_multiple_of(GROUP), "inputs.src", "`src` must hold a multiple of {GROUP} values");
    require!(params.rounds <= MOST_ROUNDS, "params.rounds", "`rounds` must be at most {MOST_ROUNDS}");
    Ok(Box::new(Shaped { src, params }))
}

/// The arguments that `CLC_IMAGES` declares.
fn add_images(builder: &mut Builder) -> Vec<Arg> {
    let texture = Texture::flat(Format(ChannelOrder::Rgba, ChannelType::Uint8), items::IMAGES[0].len(), 1);
    let mut args = Vec::new();
    for (number, texels) in items::IMAGES.iter().enumerate() {
        let role = Role::Constant(bytemuck::cast_slice(texels).into());
        args.push(Arg::Memory(builder.any_texture(&format!("image {number}"), role, texture)));
    }
    args
}

impl Task for Shaped {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let Params { shape, rounds } = self.params;
        let mut dst = inputs["src"].cropped();
        for group in dst.values_mut::<u32>().as_chunks_mut::<GROUP>().0 {
            *group = match shape.definition().1 {
                Reference::OfGroup(reference) => reference(*group, rounds),
                Reference::OfItem(reference) => group.map(|value| reference(value, rounds)),
            };
        }
        trace.output("dst", dst);
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let Params { shape, rounds } = self.params;
        let file = shape.definition().0;
        if shape == CodeShape::Declarations {
            needs_opencl_c_1_2(builder.device)?;
        }
        let program = builder.program(&format!("blocks/shapes/{file}.cl"), "");
        let src = tight_input(builder, "src");
        let dst = Arg::Memory(builder.tap("dst", self.src).memory);
        let mut args = args![src, dst.clone(), rounds as usize];
        if file == "images" {
            args.extend(add_images(builder));
        } else if shape == CodeShape::AliasedPointers {
            args.extend([dst.clone(), dst]);
        } else if shape == CodeShape::StructArgument {
            args.push(Arg::value("clc_record", &items::ARGUMENT.words()));
        }
        let (kernel, items) = (format!("shape_{shape}"), self.src.len());
        if shape == CodeShape::LocalTile {
            builder.launch(program, &kernel, &[4, items / 4], &[4, 4], args);
        } else {
            builder.launch(program, &kernel, &[items], &[GROUP], args);
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        // The shapes that use floats keep to values on which every operation is exact.
        Traits { integer_only: true, ..Traits::default() }
    }
}
