//! The largest work-groups of each shape, and all of local and constant memory.

use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::Triple;
use crate::plan::{Arg, Launch, Limit, ProgramId, args, defines};

pub const BLOCKS: Blocks = &[
    ("group_width", |writer| long_groups(writer, 0)),
    ("group_height", |writer| long_groups(writer, 1)),
    ("group_depth", |writer| long_groups(writer, 2)),
    ("group_shapes", full_groups),
    ("local_argument", local_argument),
    ("local_array", local_array),
    ("constant_buffer", constant_buffer),
];

const KERNEL: &str = "through_local_argument";
const WORD: usize = 4;

/// Groups that each pass their own words through local memory, from one item to another, and invert them.
struct Exchange {
    local: Triple,
    groups: Triple,
    words: usize,
}

fn exchange(writer: &mut Writer, program: ProgramId, kernel: &str, Exchange { local, groups, words }: Exchange) {
    let count: usize = groups.iter().product();
    let bytes = count * words * WORD;
    let data = writer.host.noise();
    let buffer = writer.buffer_of(data, bytes);
    let [x, y, z] = local.map(|side| side as i32);
    let mut args = args![Arg::Memory(buffer), words, [x, y, z, count as i32]];
    if kernel == KERNEL {
        args.push(Arg::Local(words * WORD));
    }
    let rank = (0..3).rfind(|&axis| local[axis] * groups[axis] > 1).unwrap_or(0) + 1;
    let global = Vec::from_iter((0..rank).map(|axis| local[axis] * groups[axis]));
    let subject = format!("what groups of {} passed through {} bytes of local memory", sides(&local), words * WORD);
    writer.launch(Launch {
        program,
        kernel: kernel.into(),
        global,
        local: Some(local[..rank].into()),
        offset: None,
        args,
    });
    let inverted = writer.host.inverted(data);
    writer.expect_in_buffer(buffer, 0..bytes, inverted, &subject);
    writer.release(buffer);
}

/// The local memory that is left for a kernel's own use. A driver may take a few bytes, and says so.
fn free_local_bytes(writer: &Writer) -> usize {
    let taken = writer.builder.facts.of(KERNEL).map_or(0, |facts| facts.local_bytes as usize);
    writer.limit(Limit::LocalMemory).saturating_sub(taken.next_multiple_of(16)).min(writer.budget.bytes)
}

fn largest_group(writer: &Writer) -> usize {
    let understates = writer.device.handling().understates_group_limits;
    let items = if understates { writer.device.max_work_group } else { writer.builder.group_limit(KERNEL) };
    items.min(free_local_bytes(writer) / WORD).max(1)
}

/// Two groups along each long side, with a word for each item.
fn try_group(writer: &mut Writer, local: Triple) {
    let items = local.iter().product();
    let program = writer.program("items.cl");
    let groups = local.map(|side| if writer.budget.is_simulator { 1 } else { side.min(2) });
    exchange(writer, program, KERNEL, Exchange { local, groups, words: items });
    writer.reach(Limit::GroupItems, items);
}

/// Some drivers compile a kernel anew for each size, so there are only three.
fn long_groups(writer: &mut Writer, axis: usize) -> Ending {
    let longest = largest_group(writer).min(writer.device.max_work_items[axis]);
    for side in [257, longest - 1, longest] {
        if (1..=longest).contains(&side) {
            let mut local = [1; 3];
            local[axis] = side;
            try_group(writer, local);
        }
    }
    writer.reach(Limit::GROUP_SIDES[axis], longest);
    Ok(())
}

/// Groups of two and three long sides that have all the items that fit.
fn full_groups(writer: &mut Writer) -> Ending {
    let items = largest_group(writer);
    let square = 1 << (items.ilog2() / 2);
    let cube = 1 << (items.ilog2() / 3);
    // The side that is 0 takes what the others leave.
    for wanted in [[square, 0, 1], [2, 0, 1], [0, 3, 1], [0, cube, cube], [7, 5, 0], [1, 0, square]] {
        let most = &writer.device.max_work_items;
        let mut local: Triple = std::array::from_fn(|axis| wanted[axis].clamp(1, most[axis]));
        let free = wanted.iter().position(|side| *side == 0).expect("a side is free");
        local[free] = (items / local.iter().product::<usize>()).min(most[free]);
        if local[free] > 0 {
            try_group(writer, local);
        }
    }
    Ok(())
}

/// There are more groups than compute units, so that two which share their memory show.
fn fill_local_memory(writer: &mut Writer, program: ProgramId, kernel: &str, bytes: usize) {
    let count = (2 * writer.device.compute_units + 1).min(writer.budget.bytes / bytes);
    let local = [writer.usual_group(kernel, 0), 1, 1];
    exchange(writer, program, kernel, Exchange { local, groups: [count, 1, 1], words: bytes / WORD });
    writer.reach(Limit::LocalMemory, bytes);
}

fn local_argument(writer: &mut Writer) -> Ending {
    let program = writer.program("items.cl");
    for bytes in writer.budget.multiples_up_to(free_local_bytes(writer), WORD) {
        fill_local_memory(writer, program, KERNEL, bytes);
    }
    Ok(())
}

/// An array that is too large does not build. So the other kernel comes first, to tell what the driver takes.
fn local_array(writer: &mut Writer) -> Ending {
    let program = writer.program("items.cl");
    fill_local_memory(writer, program, KERNEL, WORD);
    let facts = writer.builder.facts;
    if facts.of(KERNEL).is_none() {
        return Ok(());
    }
    // A driver may say that it needs more than the array itself, as rusticl does.
    let takes_more = facts.of("through_local_array").is_some_and(|facts| facts.local_bytes > writer.device.local_bytes);
    let (kernel, share) = if takes_more { ("through_half_array", 2) } else { ("through_local_array", 1) };
    let words = free_local_bytes(writer) / WORD / share;
    let program = writer.builder.program("limits/local_array.cl", &defines!(KERNEL = kernel, WORDS = words));
    fill_local_memory(writer, program, kernel, words * WORD);
    Ok(())
}

fn constant_buffer(writer: &mut Writer) -> Ending {
    const ITEM_BYTES: usize = 16;
    let program = writer.program("items.cl");
    let most = writer.limit(Limit::ConstantBuffer).min(writer.budget.bytes).min(writer.limit(Limit::GlobalMemory) / 3);
    writer.budget.needs_room()?;
    for bytes in writer.budget.multiples_up_to(most, ITEM_BYTES) {
        let data = writer.host.noise();
        let table = writer.buffer_of(data, bytes);
        let copy = writer.blank_buffer(bytes);
        let items = bytes / ITEM_BYTES;
        writer.run(program, "copy_constants", items, args![Arg::Memory(table), Arg::Memory(copy), wide(items)]);
        writer.expect_in_buffer(
            copy,
            0..bytes,
            data,
            &format!("a kernel's copy of a constant buffer of {bytes} bytes"),
        );
        writer.release(table);
        writer.release(copy);
        writer.reach(Limit::ConstantBuffer, bytes);
    }
    Ok(())
}
