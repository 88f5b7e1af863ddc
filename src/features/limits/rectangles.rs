//! The commands on boxes of bytes: long in each direction, far from the start, and large in all directions.

use super::patterns::Data;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::*;

pub const BLOCKS: Blocks = &[
    ("write_rect", |writer| check(writer, "a write", write)),
    ("read_rect", |writer| check(writer, "a read", read)),
    ("copy_rect", |writer| check(writer, "a copy", copy)),
];

/// A driver may make a transfer of each row or slice.
const MOST_ROWS: usize = (1 << 18) + 1;
const MOST_SLICES: usize = (1 << 16) + 1;
const SMALL: Triple = [5, 2, 2];

/// A box, where it lies in the source and where in the target. The two have other pitches.
#[derive(Clone, Copy)]
struct Move {
    region: Triple,
    source: Corner,
    target: Corner,
}

impl Move {
    fn new(origin: Triple, region: Triple) -> Self {
        let padded = |bytes: usize, rows: usize| {
            let row = origin[0] + region[0] + bytes;
            Corner { origin, pitches: Pitches { row, slice: row * (origin[1] + region[1] + rows) } }
        };
        Move { region, source: padded(1, 0), target: padded(3, 1) }
    }

    /// The size of memory that holds the box at this corner.
    fn bytes_at(self, corner: Corner) -> usize {
        start_of(corner) + self.region[2] * corner.pitches.slice
    }

    fn source_bytes(self) -> usize {
        self.bytes_at(self.source)
    }

    fn target_bytes(self) -> usize {
        self.bytes_at(self.target)
    }
}

fn start_of(Corner { origin: [x, y, z], pitches }: Corner) -> usize {
    x + y * pitches.row + z * pitches.slice
}

fn moves(writer: &Writer) -> Vec<Move> {
    let budget = writer.budget;
    let total = budget.bytes;
    let mut regions = Vec::new();
    regions.extend(budget.sizes_up_to(total / 4 + 1).into_iter().map(|width| [width, 2, 1]));
    regions.extend(budget.sizes_up_to(MOST_ROWS.min(total / 32)).into_iter().map(|rows| [5, rows, 2]));
    regions.extend(budget.sizes_up_to(MOST_SLICES.min(total / 32)).into_iter().map(|slices| [5, 2, slices]));
    let side = total.isqrt() - 3;
    regions.push([side, side, 1]);
    let side = libm::cbrt(total as f64) as usize - 3;
    regions.push([side; 3]);
    let mut moves = Vec::from_iter(regions.into_iter().map(|region| Move::new([0; 3], region)));
    let far_origins = [[total / 8, 0, 0], [0, total / 28, 0], [0, 0, total / 28]];
    moves.extend(far_origins.map(|origin| Move::new(origin, SMALL)));
    moves
}

/// `carry` makes the move from a source that holds the data, and leaves all of a blank target at the place.
fn check(writer: &mut Writer, action: &str, carry: fn(&mut Writer, Move, Data, Place)) -> Ending {
    writer.budget.needs_room()?;
    for one in moves(writer) {
        assert!(one.target_bytes() <= writer.budget.bytes, "a box fits the budget");
        let data = writer.host.noise();
        let target = writer.host.room_for_whole(one.target_bytes());
        writer.call(Call::Reclaim { place: target, bytes: one.target_bytes() });
        carry(writer, one, data, target);
        let subject = format!("{action} of a box of {} bytes at {:?}", sides(&one.region), one.target.origin);
        expect_box(writer, one, data, target, &subject);
        expect_blank_around(writer, one, target, &format!("the bytes around {subject}"));
    }
    Ok(())
}

fn write(writer: &mut Writer, one: Move, data: Data, target: Place) {
    let object = writer.blank_buffer(one.target_bytes());
    let host = writer.host.place_of(data, one.source_bytes());
    let extent = Extent::Rect { in_buffer: one.target, on_host: one.source, region: one.region };
    writer.blocking(Command::Transfer { direction: Direction::ToDevice, object, host, extent });
    take_back(writer, object, one.target_bytes(), target);
}

fn read(writer: &mut Writer, one: Move, data: Data, target: Place) {
    let object = writer.buffer_of(data, one.source_bytes());
    let extent = Extent::Rect { in_buffer: one.source, on_host: one.target, region: one.region };
    writer.blocking(Command::Transfer { direction: Direction::ToHost, object, host: target, extent });
    writer.release(object);
}

fn copy(writer: &mut Writer, one: Move, data: Data, target: Place) {
    let from = writer.buffer_of(data, one.source_bytes());
    let to = writer.blank_buffer(one.target_bytes());
    writer.complete(Command::CopyRect { from, to, from_corner: one.source, to_corner: one.target, region: one.region });
    writer.release(from);
    take_back(writer, to, one.target_bytes(), target);
}

/// Reads all of a buffer, and releases it.
fn take_back(writer: &mut Writer, object: ObjectId, bytes: usize, host: Place) {
    for part in parts(bytes) {
        writer.blocking(transfer(Direction::ToHost, object, part.clone(), host.plus(part.start)));
    }
    writer.release(object);
}

/// Memory in which a box starts at `start`.
#[derive(Clone, Copy)]
struct Placed {
    start: Place,
    pitches: Pitches,
}

fn expect_box(writer: &mut Writer, one: Move, data: Data, target: Place, subject: &str) {
    let source = writer.host.place_of(data, one.source_bytes());
    let actual = Placed { start: target.plus(start_of(one.target)), pitches: one.target.pitches };
    let expected = Placed { start: source.plus(start_of(one.source)), pitches: one.source.pitches };
    expect_equal(writer, actual, expected, one.region, subject);
}

fn expect_blank_around(writer: &mut Writer, one: Move, target: Place, subject: &str) {
    let [width, rows, slices] = one.region;
    let pitches = one.target.pitches;
    let blank = writer.host.blank();
    writer.expect_on_host(target, start_of(one.target), blank, subject);

    let first_row_end = target.plus(start_of(one.target) + width);
    let to_last_row = (rows - 1) * pitches.row;
    let between_rows = (first_row_end, [pitches.row - width, rows - 1, slices]);
    let between_slices = (first_row_end.plus(to_last_row), [pitches.slice - to_last_row - width, 1, slices]);
    for (start, region) in [between_rows, between_slices] {
        let expected = Placed { start: writer.host.place_of(blank, region[0]), pitches: Pitches { row: 0, slice: 0 } };
        expect_equal(writer, Placed { start, pitches }, expected, region, subject);
    }
}

/// Makes one comparison for each slice, or one for each row of all slices if that takes fewer.
fn expect_equal(writer: &mut Writer, actual: Placed, expected: Placed, [width, rows, slices]: Triple, subject: &str) {
    if slices <= rows {
        for slice in 0..slices {
            let rows_of =
                |it: Placed| HostRows { start: it.start.plus(slice * it.pitches.slice), pitch: it.pitches.row };
            writer.expect_rows(rows_of(actual), rows_of(expected), [width, rows], format!("{subject}, slice {slice}"));
        }
    } else {
        for row in 0..rows {
            let rows_of = |it: Placed| HostRows { start: it.start.plus(row * it.pitches.row), pitch: it.pitches.slice };
            let subject = format!("{subject}, with row {row} of each slice as the rows");
            writer.expect_rows(rows_of(actual), rows_of(expected), [width, slices], subject);
        }
    }
}
