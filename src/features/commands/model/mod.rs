//! The reference of every block: what the specification says that its calls do.
//!
//! A command runs as soon as all that it must wait for has. A block's result must not depend on more than that.

mod kernels;
mod memory;

pub use kernels::Kernel;

use super::writer::Written;
use crate::plan::Launch;
use crate::plan::calls::*;
use memory::Memory;
use std::collections::{HashMap, HashSet};

/// Returns what each block of host memory holds in the end.
pub fn run(written: &Written, source: &[u8]) -> Vec<Vec<u8>> {
    let mut host = Vec::from_iter(written.blocks.iter().map(|block| vec![0; block.bytes()]));
    host[0].copy_from_slice(source);
    let mut model = Model { memory: Memory::new(host), ..Model::default() };
    model.make_all(&written.calls, written);
    assert!(model.pending.is_empty(), "a block leaves no command waiting");
    model.memory.into_host()
}

/// An event, or for a command that has none, its place among the commands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Signal {
    Event(EventId),
    Command(usize),
}

struct Pending {
    command: Command,
    /// A launch has the arguments that were set when it was enqueued.
    launch: Option<(Kernel, Launch)>,
    waits: Vec<Signal>,
    signal: Signal,
}

#[derive(Default)]
struct Queue {
    is_out_of_order: bool,
    commands: Vec<Signal>,
    /// The last command that holds back all later ones.
    fence: Option<Signal>,
}

#[derive(Default)]
struct Model {
    memory: Memory,
    queues: HashMap<QueueId, Queue>,
    launches: HashMap<KernelId, (Kernel, Launch)>,
    enqueued: usize,
    pending: Vec<Pending>,
    complete: HashSet<Signal>,
    callbacks: HashMap<Signal, Vec<Action>>,
}

impl Model {
    fn make_all(&mut self, calls: &[Call], written: &Written) {
        calls.iter().for_each(|call| self.make(call, written));
    }

    /// A kernel object that is only asked about has no launch.
    fn change_launch(&mut self, kernel: KernelId, change: impl FnOnce(&mut Launch)) {
        self.launches.entry(kernel).and_modify(|(_, launch)| change(launch));
    }

    fn make(&mut self, call: &Call, written: &Written) {
        match *call {
            Call::CreateQueue { queue, out_of_order } => {
                self.queues.insert(queue, Queue { is_out_of_order: out_of_order, ..Queue::default() });
            }
            Call::CreateBuffer { object, bytes, host, .. } => self.memory.create_buffer(object, bytes, host),
            Call::CreateSubBuffer { object, parent, offset, .. } => self.memory.create_part(object, parent, offset),
            Call::CreateImage { object, ref image } => self.memory.create_image(object, image),
            Call::Prepare { kernel, ref launch } => {
                self.launches.insert(kernel, (written.kernels[&kernel], launch.clone()));
            }
            Call::SetArgument { kernel, index, ref arg } => {
                self.change_launch(kernel, |launch| launch.args[index] = arg.clone())
            }
            Call::SetRange { kernel, ref range } => self.change_launch(kernel, |launch| range.put_into(launch)),
            Call::Enqueue(ref enqueue) => self.enqueue(enqueue),
            // A repeat uses its id again.
            Call::CreateUserEvent(event) => _ = self.complete.remove(&Signal::Event(event)),
            Call::FailUserEvent(event) => self.end_what_waits_for(Signal::Event(event)),
            Call::AsIf(ref calls) | Call::MayBeRefused { ref calls, .. } => self.make_all(calls, written),
            Call::Repeat { times, ref calls } => (0..times).for_each(|_| self.make_all(calls, written)),
            Call::CompleteUserEvent(event) => {
                self.signal(Signal::Event(event));
                self.run_what_is_ready();
            }
            Call::SetCallback { event, action: Some(action), .. } => {
                self.callbacks.entry(Signal::Event(event)).or_default().push(action);
                if self.complete.contains(&Signal::Event(event)) {
                    self.signal(Signal::Event(event));
                    self.run_what_is_ready();
                }
            }
            Call::Wait(ref events) => {
                let have_run = events.iter().all(|&event| self.complete.contains(&Signal::Event(event)));
                assert!(have_run, "a block waits for nothing that it still holds back");
            }
            Call::Copy(copy) => self.memory.copy_on_host(copy),
            Call::Reclaim { place, bytes } => self.memory.write_host(place, &vec![RECLAIMED; bytes]),
            Call::UseMapping { mapping, direction, host } => self.memory.use_mapping(mapping, direction, host),
            Call::Flush(_)
            | Call::Shared(_)
            | Call::Finish(_)
            | Call::SetCallback { action: None, .. }
            | Call::ForgetCallback(_)
            | Call::Release(_)
            | Call::UseContext(_)
            | Call::Direct(_)
            | Call::Store { .. }
            | Call::Expect(_) => {}
        }
    }

    fn enqueue(&mut self, Enqueue { queue, command, is_blocking, waits, event }: &Enqueue) {
        self.enqueued += 1;
        let signal = event.map_or(Signal::Command(self.enqueued), Signal::Event);
        let queue = self.queues.entry(*queue).or_default();
        let mut waits = Vec::from_iter(waits.iter().copied().map(Signal::Event));
        if waits.is_empty() && matches!(command, Command::Marker | Command::Barrier) {
            waits.extend(&queue.commands);
        }
        waits.extend(queue.fence);
        queue.commands.push(signal);
        if !queue.is_out_of_order || *command == Command::Barrier {
            queue.fence = Some(signal);
        }
        let launch = if let Command::Launch(kernel) = command { Some(self.launches[kernel].clone()) } else { None };
        self.run_or_keep(Pending { command: command.clone(), launch, waits, signal });
        assert!(!is_blocking || self.complete.contains(&signal), "a block blocks on nothing that it still holds back");
    }

    fn run_or_keep(&mut self, pending: Pending) {
        if !pending.waits.iter().all(|signal| self.complete.contains(signal)) {
            return self.pending.push(pending);
        }
        match &pending.launch {
            Some((kernel, launch)) => kernel.run(launch, &mut self.memory),
            None => self.memory.execute(&pending.command),
        }
        self.signal(pending.signal);
    }

    fn run_what_is_ready(&mut self) {
        let mut waiting = usize::MAX;
        while self.pending.len() < waiting {
            waiting = self.pending.len();
            for pending in std::mem::take(&mut self.pending) {
                self.run_or_keep(pending);
            }
        }
    }

    /// Those commands do nothing, and hold back none that is enqueued later.
    fn end_what_waits_for(&mut self, failed: Signal) {
        let ended = Vec::from_iter(self.pending.extract_if(.., |pending| pending.waits.contains(&failed)));
        for Pending { signal, .. } in ended {
            self.complete.insert(signal);
            self.end_what_waits_for(signal);
        }
    }

    fn signal(&mut self, signal: Signal) {
        self.complete.insert(signal);
        for action in self.callbacks.remove(&signal).unwrap_or_default() {
            match action {
                Action::Copy(copy) => self.memory.copy_on_host(copy),
                Action::CompleteUserEvent(event) => self.signal(Signal::Event(event)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::features::commands::MODEL_DEVICE;
    use crate::features::commands::writer::{Writer, corner, read_bytes};
    use crate::plan::calls::*;

    /// Runs calls on a buffer that holds the bytes 0 to 23, and returns the output of four bytes.
    fn output_of(calls: impl Fn(&mut Writer, ObjectId, Place)) -> Vec<u8> {
        let mut writer = Writer::new(&MODEL_DEVICE, 24);
        let output = writer.output("dst", 4, 1);
        let buffer = writer.new_buffer(&[MemoryFlag::CopyHostPointer], 24, Some(Place::start_of(0)));
        calls(&mut writer, buffer, output);
        super::run(&writer.finish(), &Vec::from_iter(0..24)).swap_remove(output.block)
    }

    #[test]
    fn a_rectangle_starts_at_its_origin_and_steps_by_its_pitches() {
        let read = |writer: &mut Writer, object, host| {
            let extent =
                Extent::Rect { in_buffer: corner([1, 1, 0], 4, 12), on_host: corner([0; 3], 0, 0), region: [1, 2, 2] };
            writer.blocking(Command::Transfer { direction: Direction::ToHost, object, host, extent });
        };
        assert_eq!(output_of(read), [5, 9, 17, 21]);
    }

    #[test]
    fn a_command_that_is_held_back_sees_what_another_queue_did_meanwhile() {
        let race = |writer: &mut Writer, object, host| {
            let gate = writer.gate();
            writer.after(&[gate], read_bytes(object, 0, 4, host));
            let other = writer.new_queue(false);
            let fill = Command::FillBuffer { object, pattern: vec![9], offset: 1, bytes: 2 };
            writer.on(other, |writer| writer.enqueue(fill));
            writer.open(gate);
        };
        assert_eq!(output_of(race), [0, 9, 9, 3]);
    }
}
