//! A sequence must be valid OpenCL with one right result, whichever of its steps are taken.

use super::*;
use crate::features::commands::MODEL_DEVICE;
use crate::features::commands::tests::{other_device, outputs_on};
use crate::plan::{Arg, DeviceInfo};
use std::collections::{BTreeMap, BTreeSet};

/// Whole sequences, and some that are cut down.
fn samples() -> impl Iterator<Item = (u64, Vec<usize>)> {
    let some_steps = |seed: u64| (0..USUAL_STEPS).filter(move |step| random(seed, *step as u64) % 4 <= seed % 4);
    (0..42).map(move |seed| (seed, some_steps(seed).collect()))
}

#[test]
fn the_result_is_the_same_without_gates_and_with_any_queues_and_alignment() {
    let simulator = DeviceInfo { platform: "Oclgrind".into(), ..MODEL_DEVICE.clone() };
    for (seed, taken) in samples() {
        let on = |device: &DeviceInfo| outputs_on(device, |writer| write(writer, seed, &taken));
        assert!(on(&MODEL_DEVICE) == on(&other_device()), "{seed}");
        assert!(Themes::of(seed).failures || on(&MODEL_DEVICE) == on(&simulator), "{seed}");
    }
}

/// Follows what each command is known to come after, from the calls alone.
#[derive(Default)]
struct Audit {
    /// The object that owns each one's memory. Released ones are taken out.
    owners: BTreeMap<ObjectId, ObjectId>,
    arguments: BTreeMap<KernelId, Vec<Arg>>,
    out_of_order: BTreeSet<QueueId>,
    /// Commands are known by their places among the calls.
    in_queue: BTreeMap<QueueId, BTreeSet<usize>>,
    up_to_event: BTreeMap<EventId, BTreeSet<usize>>,
    seen_by_host: BTreeSet<usize>,
    last_use: BTreeMap<ObjectId, usize>,
    shut_gates: BTreeSet<EventId>,
}

impl Audit {
    fn follow(&mut self, place: usize, call: &Call) {
        let waits_or_releases = match call {
            Call::Enqueue(enqueue) => enqueue.is_blocking,
            Call::Release(handle) => !matches!(handle, Handle::Event(_)),
            other => matches!(other, Call::Wait(_) | Call::Finish(_)),
        };
        assert!(!waits_or_releases || self.shut_gates.is_empty(), "{call:?} comes while a gate is shut");
        match call {
            Call::CreateBuffer { object, .. } | Call::CreateImage { object, .. } => {
                _ = self.owners.insert(*object, *object)
            }
            Call::CreateSubBuffer { object, parent, .. } => _ = self.owners.insert(*object, *parent),
            Call::Release(Handle::Object(object)) => _ = self.owners.remove(object),
            Call::Release(Handle::Event(event)) => _ = self.up_to_event.remove(event),
            Call::CreateQueue { queue, out_of_order: true } => _ = self.out_of_order.insert(*queue),
            Call::Prepare { kernel, launch } => _ = self.arguments.insert(*kernel, launch.args.clone()),
            Call::SetArgument { kernel, index, arg } => self.arguments.get_mut(kernel).unwrap()[*index] = arg.clone(),
            Call::AsIf(calls) => calls.iter().for_each(|call| self.follow(place, call)),
            Call::CreateUserEvent(gate) => {
                self.shut_gates.insert(*gate);
                self.up_to_event.insert(*gate, BTreeSet::new());
            }
            Call::CompleteUserEvent(gate) | Call::FailUserEvent(gate) => _ = self.shut_gates.remove(gate),
            Call::Finish(queue) => self.seen_by_host.extend(self.in_queue.get(queue).into_iter().flatten()),
            Call::Wait(events) => self.seen_by_host.extend(events.iter().flat_map(|event| &self.up_to_event[event])),
            Call::Enqueue(enqueue) => self.enqueue(place, enqueue),
            _ => {}
        }
    }

    fn enqueue(&mut self, place: usize, Enqueue { queue, command, waits, event, .. }: &Enqueue) {
        let mut before = BTreeSet::from_iter(waits.iter().flat_map(|event| &self.up_to_event[event]).copied());
        if !self.out_of_order.contains(queue) || *command == Command::Marker {
            before.extend(self.in_queue.get(queue).into_iter().flatten());
        }
        before.insert(place);
        for object in self.touched_by(command) {
            let last = self.last_use.insert(self.owners[&object], place);
            assert!(
                last.is_none_or(|last| before.contains(&last) || self.seen_by_host.contains(&last)),
                "{command:?} races"
            );
        }
        self.in_queue.entry(*queue).or_default().extend(&before);
        self.up_to_event.extend(event.map(|event| (event, before)));
    }

    fn touched_by(&self, command: &Command) -> Vec<ObjectId> {
        use Command::*;
        match *command {
            CopyBuffer { from, to, .. } | CopyRect { from, to, .. } | CopyImage { from, to, .. } => vec![from, to],
            ImageToBuffer(copy) | BufferToImage(copy) => vec![copy.image, copy.buffer],
            Transfer { object, .. } | FillBuffer { object, .. } | FillImage { object, .. } => vec![object],
            MapBuffer { object, .. } | Unmap { object, .. } => vec![object],
            Launch(kernel) => {
                crate::plan::Launch { args: self.arguments[&kernel].clone(), ..Default::default() }.memory()
            }
            _ => Vec::new(),
        }
    }
}

#[test]
fn no_commands_race_and_none_uses_what_was_released() {
    for (seed, taken) in samples() {
        let device = other_device();
        let mut writer = Writer::new(&device, 509);
        write(&mut writer, seed, &taken).unwrap();
        let mut audit = Audit::default();
        writer.finish().calls.iter().enumerate().for_each(|(place, call)| audit.follow(place, call));
    }
}

#[test]
fn a_sequence_is_cut_by_halves_and_at_last_by_single_steps() {
    let params = Params { version: VERSION, seed: 1, steps: 9, only: Some(vec![2, 5, 8]) };
    let left = Vec::from_iter(params.shorter().into_iter().map(|params| params["only"].to_string()));
    assert_eq!(left, ["[2,5]", "[8]", "[2,5]", "[2,8]", "[5,8]"]);
}
