//! The kernels of kernels/commands/, in Rust.

use super::memory::Memory;
use crate::plan::calls::ObjectId;
use crate::plan::{Addressing, Arg, Launch};
use std::ops::Range;

/// Where the fields of `struct_arguments` lie, with its arguments laid end to end.
const STRUCT_FIELDS: [Range<usize>; 5] = [0..1, 2..5, 20..43, 44..46, 48..536];
const PADDED_FIELDS: [Range<usize>; 2] = [0..5, 8..9];

#[derive(Clone, Copy)]
pub enum Kernel {
    Mix,
    WorkItems,
    WorkItemsInALoop,
    VectorArguments,
    LongArguments,
    StructArguments,
    PaddedStruct,
    ReadTexels,
    ReadLine,
    Combine,
    Paint,
    /// Its result depends on the device, so the model leaves it out.
    CountSubGroups,
    /// The model is given the memory itself in place of its address.
    AddThroughAddress,
    /// The kernel of the blocks for builds, which adds a constant that it was compiled with.
    Add(u8),
}

impl Kernel {
    /// `vector_arguments` and `long_arguments` give each argument a row of this many bytes.
    pub const ARGUMENT_ROW: usize = 128;
    /// What `work_items` writes for each item.
    pub const RECORD_BYTES: usize = 22 * 4;

    pub fn name(self) -> &'static str {
        match self {
            Kernel::Mix => "mix_bytes",
            Kernel::WorkItems => "work_items",
            Kernel::WorkItemsInALoop => "work_items_in_a_loop",
            Kernel::PaddedStruct => "padded_struct",
            Kernel::VectorArguments => "vector_arguments",
            Kernel::LongArguments => "long_arguments",
            Kernel::StructArguments => "struct_arguments",
            Kernel::ReadTexels => "read_texels",
            Kernel::ReadLine => "read_line",
            Kernel::Combine => "combine",
            Kernel::Paint => "paint",
            Kernel::CountSubGroups => "count_sub_groups",
            Kernel::AddThroughAddress => "add_through_address",
            Kernel::Add(_) => "add_value",
        }
    }

    pub fn file(self) -> &'static str {
        match self {
            Kernel::ReadTexels => "commands/texels.cl",
            Kernel::ReadLine => "commands/line.cl",
            Kernel::Combine => "commands/combine.cl",
            Kernel::Paint => "commands/paint.cl",
            Kernel::CountSubGroups => "commands/sub_groups.cl",
            Kernel::AddThroughAddress => "commands/indirect.cl",
            Kernel::Add(_) => "commands/add_value.cl",
            _ => "commands/launches.cl",
        }
    }

    pub(super) fn run(self, launch: &Launch, memory: &mut Memory) {
        let args = &launch.args;
        match self {
            Kernel::Mix => mix(launch, memory),
            Kernel::WorkItems | Kernel::WorkItemsInALoop => memory.write(object(&args[0]), 0, &work_items(launch)),
            Kernel::VectorArguments | Kernel::LongArguments => {
                for (row, arg) in args[1..].iter().enumerate() {
                    memory.write(object(&args[0]), row * Self::ARGUMENT_ROW, lanes(arg));
                }
            }
            Kernel::StructArguments => copy_fields(&STRUCT_FIELDS, args, memory),
            Kernel::PaddedStruct => copy_fields(&PADDED_FIELDS, args, memory),
            Kernel::ReadTexels | Kernel::ReadLine => {
                let [x, y]: [i32; 2] = bytemuck::pod_read_unaligned(lanes(&args[2]));
                let region = [launch.global[0], launch.global.get(1).copied().unwrap_or(1), 1];
                let texels = memory.read_texels(object(&args[0]), [x as usize, y as usize, 0], region);
                memory.write(object(&args[1]), 0, &texels);
            }
            Kernel::Combine => combine(launch, memory),
            Kernel::Paint => paint(launch, memory),
            Kernel::CountSubGroups => {}
            Kernel::AddThroughAddress => {
                Kernel::Add(1).run(&Launch { args: vec![args[0].clone(); 2], ..launch.clone() }, memory)
            }
            Kernel::Add(value) => {
                let src = memory.read(object(&args[0]), 0, launch.global[0]);
                memory.write(object(&args[1]), 0, &Vec::from_iter(src.iter().map(|byte| byte.wrapping_add(value))));
            }
        }
    }
}

fn mix(Launch { global, offset, args, .. }: &Launch, memory: &mut Memory) {
    let first = offset.as_ref().map_or(0, |offset| offset[0]);
    let count = global[0];
    let src = memory.read(object(&args[0]), first, count);
    let key = u32::from(lanes(&args[2])[0]);
    let extra = if args[3] == Arg::Null { vec![0; count] } else { memory.read(object(&args[3]), first, count) };
    let mixed = src.iter().zip(extra).map(|(&byte, extra)| (3 * u32::from(byte) + key + 2 * u32::from(extra)) as u8);
    memory.write(object(&args[1]), first, &Vec::from_iter(mixed));
}

fn combine(Launch { global, local, offset, args, .. }: &Launch, memory: &mut Memory) {
    let first = offset.as_ref().map_or(0, |offset| offset[0]);
    let group = local.as_ref().expect("its groups are given")[0];
    let words = |bytes: &[u8]| bytemuck::pod_collect_to_vec::<u8, u32>(bytes);
    let mut dst = words(&memory.read(object(&args[0]), 4 * first, 4 * global[0]));
    let src = words(&memory.read(object(&args[1]), 4 * first, 4 * global[0]));
    let table = words(&memory.read(object(&args[2]), 0, 4 * 16));
    let mut added = u64::from(words(lanes(&args[3]))[0]);
    for (weight, factor) in words(lanes(&args[4])).into_iter().zip([1, 3, 5, 7]) {
        added += factor * u64::from(weight);
    }
    for (index, word) in dst.iter_mut().enumerate() {
        let opposite = index / group * group + group - 1 - index % group;
        let sum = 5 * u64::from(*word) + 2 * u64::from(src[opposite]) + u64::from(table[(first + opposite) % 16]);
        *word = ((sum + added) as u32).rotate_left(7);
    }
    memory.write(object(&args[0]), 4 * first, bytemuck::cast_slice(&dst));
}

fn paint(Launch { global, args, .. }: &Launch, memory: &mut Memory) {
    let src = memory.texture(object(&args[1]));
    let texels = memory.read_texels(object(&args[1]), [0; 3], src.region());
    let has_border = matches!(args[2], Arg::Sampler(sampler) if sampler.addressing == Addressing::Clamp);
    let shift: [i32; 2] = bytemuck::pod_read_unaligned(lanes(&args[3]));
    let key = lanes(&args[4])[0];
    let mut painted = Vec::new();
    for index in 0..global[0] * global[1] {
        let wanted = [(index % global[0]) as i32 + shift[0], (index / global[0]) as i32 + shift[1]];
        let [x, y] = [wanted[0].clamp(0, src.width as i32 - 1), wanted[1].clamp(0, src.height as i32 - 1)];
        let nearest = &texels[4 * (y as usize * src.width + x as usize)..][..4];
        let texel = if has_border && wanted != [x, y] { &[0; 4] } else { nearest };
        painted.extend(texel.iter().map(|byte| byte.wrapping_add(key)));
    }
    memory.write_texels(object(&args[0]), [global[0], global[1], 1], &painted);
}

fn copy_fields(fields: &[Range<usize>], args: &[Arg], memory: &mut Memory) {
    let bytes = Vec::from_iter(args[1..].iter().flat_map(lanes).copied());
    for field in fields {
        memory.write(object(&args[0]), field.start, &bytes[field.clone()]);
    }
}

/// In a dimension that the launch does not have, each size is 1 and each id 0.
fn work_items(launch: &Launch) -> Vec<u8> {
    let in_three = |sizes: Option<&Vec<usize>>, missing: usize| -> [usize; 3] {
        std::array::from_fn(|d| sizes.and_then(|sizes| sizes.get(d).copied()).unwrap_or(missing))
    };
    let global = in_three(Some(&launch.global), 1);
    let local = in_three(launch.local.as_ref(), 1);
    let offset = in_three(launch.offset.as_ref(), 0);
    let mut values = Vec::new();
    for index in 0..global.iter().product() {
        let position = [index % global[0], index / global[0] % global[1], index / global[0] / global[1]];
        values.push(launch.global.len());
        for d in 0..3 {
            values.extend([position[d] + offset[d], offset[d], global[d]]);
            values.extend([position[d] / local[d], global[d] / local[d], position[d] % local[d], local[d]]);
        }
    }
    values.into_iter().flat_map(|value| (value as u32).to_le_bytes()).collect()
}

fn object(arg: &Arg) -> ObjectId {
    let Arg::Memory(object) = arg else { panic!("{arg:?} is no object") };
    *object
}

/// A vector of three is as big as one of four, but the kernel gets three lanes.
fn lanes(arg: &Arg) -> &[u8] {
    let Arg::Value { cl_type, bytes } = arg else { panic!("{arg:?} is no value") };
    if cl_type.ends_with('3') { &bytes[..bytes.len() / 4 * 3] } else { bytes }
}
