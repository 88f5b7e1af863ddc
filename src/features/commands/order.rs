//! The order of commands.
//!
//! A *gate* is a user event that holds a command back. While it is shut, a side queue does some work, which gives a
//! broken driver the chance to run the command early, and then changes the command's memory. The command's status
//! and its result must both show that it ran after the gate was opened.

use super::buffers::show_mapping;
use super::images::{Inside, plain_texture, texel_transfer};
use super::model::Kernel;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::*;

pub const BLOCKS: Blocks = &[
    ("in_order", in_order),
    ("user_events", |writer| wait_lists(writer, Holder::Gate)),
    ("across_queues", |writer| wait_lists(writer, Holder::OtherQueue)),
    ("out_of_order", |writer| wait_lists(writer, Holder::SameQueue)),
    ("images_across_queues", images_across_queues),
    ("markers", |writer| markers(writer, false)),
    ("markers_out_of_order", |writer| markers(writer, true)),
    ("barriers", |writer| barriers(writer, false)),
    ("barriers_out_of_order", |writer| barriers(writer, true)),
    ("callbacks", callbacks),
    ("callback_opens_a_gate", callback_opens_a_gate),
    ("flush", flush),
    ("blocking_calls", blocking_calls),
    ("many_events", many_events),
];

const BYTES: usize = 64;
/// How often the side queue goes to the device and back while a gate is shut.
const ROUND_TRIPS: usize = 4;
const BACKLOG_COPIES: usize = 32;
const BACKLOG_BYTES: usize = 1 << 20;

impl Writer<'_> {
    pub fn gate(&mut self) -> EventId {
        let event = self.new_id();
        self.call(Call::CreateUserEvent(event));
        event
    }

    pub fn open(&mut self, gate: EventId) {
        self.call(Call::CompleteUserEvent(gate));
    }

    /// Enqueues work behind a gate. Once that is open, the queue is still busy when the host makes its next calls.
    pub fn start_backlog(&mut self) -> Option<EventId> {
        let buffer = self.new_buffer(&[MemoryFlag::ReadWrite], 2 * BACKLOG_BYTES, None);
        let gate = self.device.handling().holds_commands_back.then(|| self.gate());
        self.after(gate.as_slice(), fill_bytes(buffer, 4, 0, BACKLOG_BYTES));
        for _ in 0..BACKLOG_COPIES {
            self.enqueue(copy_bytes(buffer, 0, buffer, BACKLOG_BYTES, BACKLOG_BYTES));
        }
        gate
    }

    pub fn release_backlog(&mut self, gate: Option<EventId>) {
        if let Some(gate) = gate {
            self.open(gate);
        }
    }
}

/// Two buffers for the commands under test, and a side queue with work of its own.
pub struct Stage {
    from: ObjectId,
    to: ObjectId,
    side: QueueId,
    side_buffer: ObjectId,
    side_kernel: KernelId,
    side_memory: Place,
}

impl Stage {
    pub fn new(writer: &mut Writer) -> Self {
        let [from, to, side_buffer] = [(); 3].map(|()| writer.buffer(BYTES));
        let launch = writer.mix_launch(side_buffer, side_buffer, BYTES, 7);
        let side_kernel = writer.kernel(Kernel::Mix, launch);
        let stage = Stage {
            from,
            to,
            side: writer.new_queue(false),
            side_buffer,
            side_kernel,
            side_memory: writer.data(BYTES),
        };
        writer.call(Call::Finish(writer.queue));
        // A driver may compile at the first launch, which would hold the kernel under test back by itself.
        stage.give_a_chance(writer);
        stage
    }

    pub fn copy(&self) -> Command {
        copy_bytes(self.from, 3, self.to, 5, 41)
    }

    fn give_a_chance(&self, writer: &mut Writer) {
        writer.flush();
        writer.on(self.side, |writer| {
            for _ in 0..ROUND_TRIPS {
                writer.enqueue(Command::Launch(self.side_kernel));
                writer.blocking(read_bytes(self.side_buffer, 0, BYTES, self.side_memory));
            }
        });
    }

    /// Shows that the events are held back, gives both buffers new data, opens the gate and waits.
    pub fn prove_held(&self, writer: &mut Writer, events: &[EventId], gate: EventId) {
        self.give_a_chance(writer);
        writer.on(self.side, |writer| {
            writer.write(self.from, 0, BYTES);
            writer.write(self.to, 0, BYTES);
        });
        self.open_and_wait(writer, events, gate);
    }

    fn open_and_wait(&self, writer: &mut Writer, events: &[EventId], gate: EventId) {
        writer.call(Call::Finish(self.side));
        for &event in events {
            writer.expect(Rule::HeldBack(event));
        }
        writer.open(gate);
        writer.call(Call::Wait(events.into()));
    }

    pub fn show(&self, writer: &mut Writer, name: &'static str) {
        writer.show(name, self.to, 0, BYTES);
    }
}

/// Each command has only its place in the queue to hold it back.
fn in_order(writer: &mut Writer) -> Ending {
    let stage = Stage::new(writer);
    let launch = writer.mix_launch(stage.to, stage.from, BYTES, 7);
    let kernel = writer.kernel(Kernel::Mix, launch);
    let data = writer.data(BYTES);
    let host = writer.output("dst", BYTES, 1);
    let gate = writer.gate();
    let mut events = vec![writer.after(&[gate], stage.copy())];
    let rest = [
        write_bytes(stage.to, 9, 7, data),
        Command::Launch(kernel),
        fill_bytes(stage.from, 1, 30, 5),
        read_bytes(stage.from, 0, BYTES, host),
    ];
    events.extend(rest.map(|command| writer.after(&[], command)));
    stage.prove_held(writer, &events, gate);
    Ok(())
}

/// What holds a command back.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Gate,
    /// A command in another queue, which waits for the gate.
    OtherQueue,
    /// The same in the command's own queue, which is out of order.
    SameQueue,
}

/// Makes wait lists in which only the middle event is not complete.
struct WaitLists {
    holder: Holder,
    queue: QueueId,
    buffer: ObjectId,
    complete: [EventId; 2],
}

impl WaitLists {
    fn new(writer: &mut Writer, holder: Holder) -> Self {
        let buffer = writer.buffer(BYTES);
        let complete = [(); 2].map(|()| writer.after(&[], fill_bytes(buffer, 1, 0, BYTES)));
        writer.call(Call::Wait(complete.into()));
        let queue = writer.new_queue(holder == Holder::SameQueue);
        if holder == Holder::SameQueue {
            writer.queue = queue;
        }
        WaitLists { holder, queue, buffer, complete }
    }

    /// Enqueues the command, and returns its event and the gate.
    fn hold(&self, writer: &mut Writer, command: Command) -> (EventId, EventId) {
        let gate = writer.gate();
        let mut middle = gate;
        if self.holder != Holder::Gate {
            middle = writer.on(self.queue, |writer| writer.after(&[gate], fill_bytes(self.buffer, 1, 0, BYTES)));
            writer.call(Call::Flush(self.queue));
        }
        (writer.after(&[self.complete[0], middle, self.complete[1]], command), gate)
    }
}

/// Every command on buffers must honour its wait list.
fn wait_lists(writer: &mut Writer, holder: Holder) -> Ending {
    let stage @ Stage { from, to, .. } = Stage::new(writer);
    let lists = WaitLists::new(writer, holder);
    let launch = writer.mix_launch(from, to, BYTES, 7);
    let kernel = writer.kernel(Kernel::Mix, launch);
    let data = writer.data(BYTES);
    let (place, region) = (corner([1, 1, 0], 9, 0), [5, 3, 1]);
    let extent = Extent::Rect { in_buffer: place, on_host: corner([0; 3], 0, 0), region };
    let rect = |direction, object, host| Command::Transfer { direction, object, host, extent };

    for command in [
        read_bytes(from, 0, BYTES, writer.output("read", BYTES, 1)),
        rect(Direction::ToHost, from, writer.output("read_rect", 5, 3)),
    ] {
        let (event, gate) = lists.hold(writer, command);
        stage.prove_held(writer, &[event], gate);
    }
    let writing = [
        ("launch", Command::Launch(kernel)),
        ("write", write_bytes(to, 3, 41, data)),
        ("write_rect", rect(Direction::ToDevice, to, data)),
        ("copy", stage.copy()),
        ("copy_rect", Command::CopyRect { from, to, from_corner: place, to_corner: place, region }),
        ("fill", fill_bytes(to, 4, 8, 20)),
    ];
    for (name, command) in writing {
        let (event, gate) = lists.hold(writer, command);
        stage.prove_held(writer, &[event], gate);
        stage.show(writer, name);
    }
    let mapping = writer.new_id();
    let map = Command::MapBuffer { object: to, mapping, flags: vec![MapFlag::Read], offset: 0, bytes: BYTES };
    hold_by_status(writer, &stage, &lists, [map, Command::Unmap { object: to, mapping }]);
    Ok(())
}

/// For commands whose memory may not be changed meanwhile.
fn hold_by_status(writer: &mut Writer, stage: &Stage, lists: &WaitLists, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        let (event, gate) = lists.hold(writer, command);
        stage.give_a_chance(writer);
        stage.open_and_wait(writer, &[event], gate);
    }
}

/// Every command on images must too.
fn images_across_queues(writer: &mut Writer) -> Ending {
    let texture = plain_texture();
    let Inside { origin, other_origin, region, bytes } = Inside::of(texture);
    let [from, to] = [(); 2].map(|()| writer.image(texture));
    let buffer = writer.buffer(bytes);
    let stage = Stage::new(writer);
    let lists = WaitLists::new(writer, Holder::OtherQueue);
    let host = writer.output("dst", texture.bytes(), 1);
    let mapping = writer.new_id();
    let commands = [
        texel_transfer(Direction::ToDevice, from, origin, region, writer.data(bytes)),
        Command::FillImage { object: from, colour: [1, 2, 3, 4], origin: other_origin, region: [3, 2, 1] },
        Command::CopyImage { from, to, from_origin: other_origin, to_origin: origin, region },
        Command::ImageToBuffer(ImageCopy { image: to, origin, region, buffer, offset: 0 }),
        Command::BufferToImage(ImageCopy { image: to, origin: other_origin, region, buffer, offset: 0 }),
        Command::MapImage { object: to, mapping, flags: vec![MapFlag::Read], origin, region },
        Command::Unmap { object: to, mapping },
        texel_transfer(Direction::ToHost, to, [0; 3], texture.region(), host),
    ];
    hold_by_status(writer, &stage, &lists, commands);
    Ok(())
}

fn markers(writer: &mut Writer, out_of_order: bool) -> Ending {
    let stage = Stage::new(writer);
    let other = writer.new_queue(false);
    writer.queue = writer.new_queue(out_of_order);
    // With no list, a marker stands for all commands before it, and not only for the last.
    let gate = writer.gate();
    writer.after(&[gate], stage.copy());
    let spare = writer.new_buffer(&[], BYTES, None);
    writer.enqueue(fill_bytes(spare, 1, 0, BYTES));
    let marker = writer.after(&[], Command::Marker);
    writer.flush();
    let host = writer.output("after_all", BYTES, 1);
    let read = writer.on(other, |writer| writer.after(&[marker], read_bytes(stage.to, 0, BYTES, host)));
    writer.call(Call::Flush(other));
    stage.prove_held(writer, &[marker, read], gate);

    let gate = writer.gate();
    let marker = writer.after(&[read, gate], Command::Marker);
    let copy = writer.after(&[marker], stage.copy());
    stage.prove_held(writer, &[marker, copy], gate);
    stage.show(writer, "after_a_list");
    Ok(())
}

fn barriers(writer: &mut Writer, out_of_order: bool) -> Ending {
    let stage = Stage::new(writer);
    writer.queue = writer.new_queue(out_of_order);
    let gate = writer.gate();
    writer.after(&[gate], stage.copy());
    let barrier = writer.after(&[], Command::Barrier);
    let host = writer.output("after_all", BYTES, 1);
    let read = writer.after(&[], read_bytes(stage.to, 0, BYTES, host));
    stage.prove_held(writer, &[barrier, read], gate);

    let gate = writer.gate();
    let barrier = writer.after(&[read, gate], Command::Barrier);
    let copy = writer.after(&[], stage.copy());
    stage.prove_held(writer, &[barrier, copy], gate);
    stage.show(writer, "after_a_list");
    Ok(())
}

fn set_callback(writer: &mut Writer, event: EventId, action: Option<Action>) -> CallbackId {
    let callback = writer.new_id();
    writer.call(Call::SetCallback { callback, event, action });
    callback
}

/// A callback that copies the destination of a read into an output.
fn set_copying_callback(writer: &mut Writer, name: &'static str, read: EventId, from: Place) -> CallbackId {
    let to = writer.output(name, BYTES, 1);
    set_callback(writer, read, Some(Action::Copy(HostCopy { from, to, bytes: BYTES })))
}

fn callbacks(writer: &mut Writer) -> Ending {
    let stage = Stage::new(writer);
    let launch = writer.mix_launch(stage.from, stage.to, BYTES, 7);
    let kernel = writer.kernel(Kernel::Mix, launch);
    let host = writer.data(BYTES);
    let gate = writer.gate();
    let launched = writer.after(&[gate], Command::Launch(kernel));
    let read = writer.after(&[], read_bytes(stage.to, 0, BYTES, host));
    let early = [
        set_callback(writer, gate, None),
        set_callback(writer, launched, None),
        set_copying_callback(writer, "first", read, host),
        set_copying_callback(writer, "second", read, host),
    ];
    // The callback outlives the application's hold on its event.
    writer.call(Call::Release(Handle::Event(launched)));
    stage.give_a_chance(writer);
    early.into_iter().for_each(|callback| writer.expect(Rule::NotCalled(callback)));
    stage.prove_held(writer, &[read], gate);
    let late = set_copying_callback(writer, "set_after_the_end", read, host);
    early.into_iter().chain([late]).for_each(|callback| writer.expect(Rule::Called(callback)));
    // And the chance to call one of them again.
    stage.give_a_chance(writer);
    Ok(())
}

/// The driver is called from within its own callback.
fn callback_opens_a_gate(writer: &mut Writer) -> Ending {
    let stage = Stage::new(writer);
    let other = writer.new_queue(false);
    let host = writer.output("dst", BYTES, 1);
    let [first_gate, second_gate] = [(); 2].map(|()| writer.gate());
    let copy = writer.after(&[first_gate], stage.copy());
    let read = writer.on(other, |writer| writer.after(&[second_gate], read_bytes(stage.to, 0, BYTES, host)));
    writer.call(Call::Flush(other));
    let callback = set_callback(writer, copy, Some(Action::CompleteUserEvent(second_gate)));
    stage.prove_held(writer, &[copy], first_gate);
    writer.expect(Rule::Called(callback));
    writer.wait(read);
    Ok(())
}

/// After `clFlush` the host makes no call that would push the commands on.
fn flush(writer: &mut Writer) -> Ending {
    let [from, to] = [(); 2].map(|()| writer.buffer(BYTES));
    let host = writer.output("dst", BYTES, 1);
    writer.enqueue(copy_bytes(from, 3, to, 5, 41));
    let read = writer.after(&[], read_bytes(to, 0, BYTES, host));
    writer.flush();
    writer.expect(Rule::CompletesUnaided(read));
    writer.wait(read);
    Ok(())
}

/// Each call that waits comes behind a backlog, and the host uses its memory the moment that it returns.
fn blocking_calls(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let behind_a_backlog = |writer: &mut Writer| {
        let gate = writer.start_backlog();
        let last = writer.after(&[], copy_bytes(buffer, 0, buffer, BYTES / 2, BYTES / 2 - 1));
        writer.release_backlog(gate);
        last
    };
    let keep = |writer: &mut Writer, name, from| {
        let to = writer.output(name, BYTES, 1);
        writer.call(Call::Copy(HostCopy { from, to, bytes: BYTES }));
    };
    let [first, second, third] = [(); 3].map(|()| writer.data(BYTES));

    behind_a_backlog(writer);
    writer.write(buffer, 0, BYTES);
    behind_a_backlog(writer);
    writer.blocking(read_bytes(buffer, 0, BYTES, first));
    keep(writer, "read", first);

    writer.write(buffer, 0, BYTES);
    let last = behind_a_backlog(writer);
    let mapping = writer.map(buffer, &[MapFlag::Read], 0, BYTES);
    writer.expect(Rule::Complete(last));
    show_mapping(writer, "map", buffer, mapping, BYTES);

    behind_a_backlog(writer);
    let read = writer.after(&[], read_bytes(buffer, 0, BYTES, second));
    writer.call(Call::Finish(writer.queue));
    writer.expect(Rule::Complete(read));
    keep(writer, "finish", second);

    // The wait must cover every event of its list.
    behind_a_backlog(writer);
    let later = writer.after(&[], read_bytes(buffer, 0, BYTES, third));
    writer.call(Call::Wait(vec![read, later, last]));
    keep(writer, "wait", third);
    Ok(())
}

/// Each launch changes the buffer in place, so one that is lost, doubled or out of turn shows.
fn many_events(writer: &mut Writer) -> Ending {
    const LAUNCHES: usize = 2500;
    let stage = Stage::new(writer);
    let other = writer.new_queue(false);
    let kernels = [1, 2, 5].map(|key| {
        let mut launch = writer.mix_launch(stage.to, stage.to, BYTES, key);
        launch.args[3] = crate::plan::Arg::Memory(stage.from);
        writer.kernel(Kernel::Mix, launch)
    });
    let gate = writer.gate();
    let mut events = vec![gate];
    for index in 0..LAUNCHES {
        let kernel = kernels[crate::pixels::pattern::random(1, index as u64) as usize % kernels.len()];
        events.push(writer.after(&events[index..], Command::Launch(kernel)));
    }
    writer.flush();
    let host = writer.output("dst", BYTES, 1);
    let read = writer.on(other, |writer| writer.after(&events[1..], read_bytes(stage.to, 0, BYTES, host)));
    writer.call(Call::Flush(other));
    stage.prove_held(writer, &[events[1], events[LAUNCHES], read], gate);
    Ok(())
}
