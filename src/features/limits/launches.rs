//! Launches of many groups, of many items, and with large ids. OpenCL limits these only by the range of `size_t`.

use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::{Arg, Launch, Limit, Skip, args};

pub const BLOCKS: Blocks = &[
    ("groups_x", |writer| groups_along(writer, 0, (1 << 24) + 1)),
    ("groups_y", |writer| groups_along(writer, 1, (1 << 20) + 1)),
    ("groups_z", |writer| groups_along(writer, 2, (1 << 20) + 1)),
    ("items_x", |writer| items_along(writer, 0)),
    ("items_y", |writer| items_along(writer, 1)),
    ("items_z", |writer| items_along(writer, 2)),
    ("grids", grids),
    ("free_groups", free_groups),
    ("offsets", offsets),
    ("ids_past_31_bits", |writer| ids_past(writer, 31)),
    ("ids_past_32_bits", |writer| ids_past(writer, 32)),
    ("items_past_31_bits", |writer| items_past(writer, 31)),
    ("items_past_32_bits", |writer| items_past(writer, 32)),
];

const KERNEL: &str = "mark_items";
/// Bytes after the marks, which must stay as they are.
const MARGIN: usize = 64;

#[derive(Default)]
struct Grid {
    global: Vec<usize>,
    /// `None` lets the driver choose.
    local: Option<Vec<usize>>,
    offset: Option<Vec<usize>>,
    /// There is a mark for every item, or for the last of every 2 to the power of this.
    bits_per_mark: u32,
}

impl Grid {
    fn new(global: Vec<usize>, local: Vec<usize>) -> Self {
        Grid { global, local: Some(local), ..Grid::default() }
    }
}

/// Sizes of rank `axis + 1`, with this one last.
fn line(axis: usize, length: usize) -> Vec<usize> {
    let mut sizes = vec![1; axis];
    sizes.push(length);
    sizes
}

/// Each item checks its ids and sizes, and inverts its own byte if they are right. So one that runs twice shows too.
fn mark(writer: &mut Writer, Grid { global, local, offset, bits_per_mark }: Grid) {
    let marks = global.iter().product::<usize>() >> bits_per_mark;
    let data = writer.host.noise();
    let buffer = writer.buffer_of(data, marks + MARGIN);
    let mut args = args![Arg::Memory(buffer), bits_per_mark as i32];
    for axis in 0..3 {
        let of_axis = |sizes: &Vec<usize>| sizes.get(axis).copied();
        args.push(wide(of_axis(&global).unwrap_or(1)));
        args.push(wide(offset.as_ref().and_then(of_axis).unwrap_or(0)));
        args.extend(args![local.as_ref().and_then(of_axis).unwrap_or(0)]);
    }
    let groups = local.as_ref().map_or("that the driver chose".into(), |local| format!("of {}", sides(local)));
    let from = offset.as_ref().map_or(String::new(), |offset| format!(" from {offset:?}"));
    let subject = format!("the marks of {} items{from} in groups {groups}", sides(&global));
    let program = writer.program("items.cl");
    writer.launch(Launch { program, kernel: KERNEL.into(), global, local, offset, args });
    let marked = writer.host.inverted(data);
    writer.expect_in_buffer(buffer, 0..marks, marked, &subject);
    writer.expect_in_buffer(buffer, marks..marks + MARGIN, data.skip(marks), &format!("the bytes after {subject}"));
    writer.release(buffer);
}

fn most_items(writer: &Writer) -> usize {
    writer.budget.items.min(writer.budget.bytes - MARGIN)
}

/// Each group is one item.
fn groups_along(writer: &mut Writer, axis: usize, most: usize) -> Ending {
    for groups in writer.budget.counts_up_to(most.min(most_items(writer))) {
        mark(writer, Grid::new(line(axis, groups), line(axis, 1)));
    }
    writer.reach(Limit::Dimensions, axis + 1);
    Ok(())
}

fn items_along(writer: &mut Writer, axis: usize) -> Ending {
    let group = writer.usual_group(KERNEL, axis);
    let most = most_items(writer).min((1 << 24) + group);
    let mut lengths = writer.budget.multiples_up_to(most.min((1 << 16) + group), group);
    lengths.push(most / group * group);
    lengths.dedup();
    for length in lengths {
        mark(writer, Grid::new(line(axis, length), line(axis, group)));
    }
    Ok(())
}

/// No side is long, but their product is.
fn grids(writer: &mut Writer) -> Ending {
    let most = most_items(writer);
    let group = writer.usual_group(KERNEL, 0);
    let side_of_cube = |items: usize| libm::cbrt(items as f64) as usize;
    let in_plane = most.min(1 << 25);
    let width = in_plane.isqrt().next_multiple_of(group);
    mark(writer, Grid::new(vec![width, in_plane / width], vec![group, 1]));
    let side = side_of_cube(most.min(258 * 258 * 258));
    let width = (side / group * group).max(group);
    mark(writer, Grid::new(vec![width, side, side.min(most / width / side)], vec![group, 1, 1]));
    let side = side_of_cube(most.min(1 << 21));
    mark(writer, Grid::new(vec![side; 3], vec![1; 3]));
    Ok(())
}

/// The first size is prime, which leaves the driver only groups of one item.
fn free_groups(writer: &mut Writer) -> Ending {
    let sizes: [&[usize]; _] = [&[4099], &[65537], &[1 << 24], &[1, 65537], &[1024, 1025], &[1, 1, 65537]];
    for global in sizes {
        if global.iter().product::<usize>() <= most_items(writer) {
            mark(writer, Grid { global: global.into(), ..Grid::default() });
        }
    }
    Ok(())
}

/// A short launch whose ids pass `boundary` along this axis.
fn cross(writer: &mut Writer, axis: usize, boundary: usize) {
    const HALF: usize = 5;
    let mut offset = vec![0; axis];
    offset.push(boundary - HALF);
    mark(writer, Grid { offset: Some(offset), ..Grid::new(line(axis, 2 * HALF), line(axis, 1)) });
}

fn offsets(writer: &mut Writer) -> Ending {
    for axis in 0..3 {
        for bits in [8, 12, 15, 16, 20, 24, 30] {
            // The second starts past the threshold.
            cross(writer, axis, 1 << bits);
            cross(writer, axis, (1 << bits) + 100);
        }
    }
    writer.reach(Limit::AddressBits, 31);
    Ok(())
}

/// The number that needs one bit more than these, if both the device and the host have it.
fn past(writer: &mut Writer, bits: u32) -> Result<usize, Skip> {
    let boundary = 1usize.checked_shl(bits).filter(|_| bits < writer.device.address_bits);
    writer.reach(Limit::AddressBits, bits as usize + 1);
    boundary.ok_or_else(|| Skip::optional(format!("`size_t` has no more than {bits} bits")))
}

fn ids_past(writer: &mut Writer, bits: u32) -> Ending {
    let boundary = past(writer, bits)?;
    for axis in 0..3 {
        cross(writer, axis, boundary);
        cross(writer, axis, boundary + 100);
    }
    Ok(())
}

fn items_past(writer: &mut Writer, bits: u32) -> Ending {
    const BITS_PER_MARK: u32 = 8;
    let boundary = past(writer, bits)?;
    let items = boundary + (1 << 16);
    if items >> BITS_PER_MARK > most_items(writer) {
        return Err(Skip::shortfall("the launch is too large for a simulator, or for the device's memory"));
    }
    writer.builder.plan.footprint.items = items as u64;
    let group = 1 << writer.usual_group(KERNEL, 0).ilog2();
    mark(writer, Grid { bits_per_mark: BITS_PER_MARK, ..Grid::new(vec![items], vec![group]) });
    Ok(())
}
