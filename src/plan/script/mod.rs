//! From a plan to the calls that run it, in the way that its [`super::Host`] asks for.
//!
//! Object `i` is the plan's memory `i` with its guard bands, and kernel `i` belongs to step `i`.

mod objects;
mod order;
mod shared;
#[cfg(test)]
mod tests;
mod transfers;

use super::calls::*;
use super::{Arg, Handling, HostMemory, Launch, MemoryId, Plan, Queueing, Role, Step, Timed, Transfer};
use order::{Order, Tracking};
use std::collections::HashMap;

/// Host memory that the calls need.
#[derive(Clone, Debug)]
pub struct Block {
    pub name: String,
    pub bytes: usize,
    /// How far it starts past the start of a page.
    pub misalignment: usize,
    pub start: Start,
}

/// What a block holds before the first call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    ContentsOf(MemoryId),
    Byte(u8),
}

/// The calls of one checked pass, in order.
#[derive(Default)]
pub struct Pass {
    /// Makes the queues and the objects, and fills them.
    pub upload: Vec<Call>,
    /// Makes the kernels, and sets their arguments.
    pub prepare: Vec<Call>,
    pub run: Vec<Call>,
    /// Whether the host has seen the steps end before `read_back`.
    pub has_waited: bool,
    pub read_back: Vec<Call>,
    /// The event of each step, if their profiling times are judged.
    pub judged_events: Vec<EventId>,
}

/// The calls of one timed sample.
pub struct Sample {
    pub enqueue: Vec<Call>,
    pub wait: Vec<Call>,
    /// The events of the first step and the last, if they span the sample.
    pub span: Option<[EventId; 2]>,
}

pub struct Script<'a> {
    plan: &'a Plan,
    pub blocks: Vec<Block>,
    /// For each of the plan's memory objects, the block that it is read back into.
    pub results: Vec<HostAreaId>,
    /// For each memory object, what kernels are given: the part between the guard bands.
    visible: Vec<ObjectId>,
    /// For each byte that steps fill with, a block full of it, on a device where a write stands in for a fill.
    fill_sources: HashMap<u8, HostAreaId>,
    /// For each buffer that is shared virtual memory, the block that stands for it.
    shared: HashMap<MemoryId, HostAreaId>,
    order: Order,
    /// The blocks that writes may still be reading, and the events of those writes.
    lent: Vec<(MemoryId, EventId)>,
    /// Counts the ids of further objects and of mappings.
    next_id: usize,
    /// What has been written since the last `take`.
    calls: Vec<Call>,
}

impl<'a> Script<'a> {
    pub fn new(plan: &'a Plan, handling: &Handling) -> Self {
        let count = plan.memory.len();
        let mut script = Script {
            plan,
            blocks: Vec::new(),
            results: (0..count).collect(),
            visible: (0..count).collect(),
            fill_sources: HashMap::new(),
            shared: HashMap::new(),
            order: Order::new(plan.host.queue),
            lent: Vec::new(),
            next_id: count,
            calls: Vec::new(),
        };
        script.add_blocks(handling);
        script.add_shared_blocks();
        script
    }

    /// How many threads make the calls of the checked pass, each with objects of its own.
    pub fn threads(&self) -> usize {
        if self.plan.host.queue == Queueing::Threads { 2 } else { 1 }
    }

    pub fn checked_pass(&mut self) -> Pass {
        let plan = self.plan;
        if !plan.calls.is_empty() {
            return Pass { run: plan.calls.clone(), ..Pass::default() };
        }
        self.calls = self.order.create_queues();
        for id in 0..plan.memory.len() {
            self.create(id);
        }
        let upload = self.take();
        self.prepare_kernels();
        let prepare = self.take();

        let mut events = Vec::new();
        for index in 0..plan.steps.len() {
            let poison = self.poison_local_memory(index);
            events.extend(self.enqueue_step(index, poison, Tracking::Event));
        }
        self.reclaim_lent_blocks();
        // Any other host leaves it to the queue, or to wait lists, to hold the read-back until the steps have ended.
        let has_waited = self.order.is_in_order() && plan.host.transfer == Transfer::Blocking;
        if has_waited {
            self.settle();
        }
        let run = self.take();
        let judged_events = if plan.judges_event_times && self.order.is_in_order() { events } else { Vec::new() };
        Pass { upload, prepare, run, has_waited, read_back: self.read_back(), judged_events }
    }

    /// Repeats what the plan times.
    pub fn sample(&mut self, passes: usize) -> Sample {
        let mut events = Vec::new();
        for pass in 0..passes {
            match self.plan.timed {
                Timed::Steps => events.extend(self.enqueue_timed_steps(pass == 0, pass == passes - 1)),
                Timed::RoundTrips => {
                    self.enqueue_timed_steps(false, false);
                    self.settle();
                }
                Timed::Uploads => self.move_everything(Direction::ToDevice),
                Timed::ReadBacks => self.move_everything(Direction::ToHost),
            }
        }
        let enqueue = self.take();
        self.settle();
        let span = match (events.first(), events.last()) {
            (Some(&first), Some(&last)) if self.order.is_in_order() => Some([first, last]),
            _ => None,
        };
        Sample { enqueue, wait: self.take(), span }
    }

    /// Uploads all that the steps may write, from the blocks in `results`.
    pub fn upload_again(&mut self) -> Vec<Call> {
        for (id, memory) in self.plan.memory.iter().enumerate() {
            if matches!(memory.role, Role::Stage { .. } | Role::Scratch) {
                self.transfer(id, Direction::ToDevice);
            }
        }
        self.settle();
        self.lent.clear();
        self.take()
    }

    /// Brings all memory into the blocks in `results`.
    pub fn read_back(&mut self) -> Vec<Call> {
        for id in 0..self.plan.memory.len() {
            // A read that does nothing must not look like intact guards and inputs.
            self.reclaim(id);
            self.transfer(id, Direction::ToHost);
        }
        self.calls.extend(self.order.wait_for_all());
        self.take()
    }

    fn prepare_kernels(&mut self) {
        for (kernel, step) in self.plan.steps.iter().enumerate() {
            if let Step::Launch(launch) = step {
                self.prepare(kernel, launch);
            }
        }
        if let Some(launch) = &self.plan.local_poison {
            self.prepare(self.plan.steps.len(), launch);
        }
    }

    fn prepare(&mut self, kernel: KernelId, launch: &Launch) {
        let mut launch = launch.clone();
        for arg in &mut launch.args {
            match arg {
                Arg::Memory(id) if let Some(place) = self.shared_place(*id) => *arg = Arg::Shared(place),
                Arg::Part { memory, offset, .. } if let Some(place) = self.shared_place(*memory) => {
                    *arg = Arg::Shared(place.plus(*offset));
                }
                Arg::Memory(id) => *id = self.visible[*id],
                Arg::Part { memory, offset, .. } => *offset += self.plan.memory[*memory].guard,
                _ => {}
            }
        }
        self.calls.push(Call::Prepare { kernel, launch });
    }

    /// Returns the memory through which the step must be ordered after the poison.
    fn poison_local_memory(&mut self, step: usize) -> Vec<MemoryId> {
        let (Some(poison), Step::Launch(_)) = (&self.plan.local_poison, &self.plan.steps[step]) else {
            return Vec::new();
        };
        let memory = poison.memory();
        self.enqueue(Command::Launch(self.plan.steps.len()), &memory, Tracking::None);
        memory
    }

    /// An event costs about as much as a small launch, so only the two ends of a sample get one.
    fn enqueue_timed_steps(&mut self, is_first_pass: bool, is_last_pass: bool) -> Vec<EventId> {
        let count = self.plan.steps.len();
        let mut events = Vec::new();
        for index in 0..count {
            let is_an_end = (is_first_pass && index == 0) || (is_last_pass && index == count - 1);
            let tracking = if is_an_end { Tracking::Event } else { Tracking::None };
            events.extend(self.enqueue_step(index, Vec::new(), tracking));
        }
        events
    }

    fn enqueue_step(&mut self, index: usize, mut touched: Vec<MemoryId>, tracking: Tracking) -> Option<EventId> {
        let command = match self.plan.steps[index] {
            Step::Launch(ref launch) => {
                touched.extend(launch.memory());
                Command::Launch(index)
            }
            Step::Fill { buffer, byte } => {
                touched.push(buffer);
                self.fill(buffer, byte)
            }
            Step::Copy { from, to } => {
                touched.extend([from, to]);
                self.image_copy(from, to)
            }
        };
        self.order.move_on();
        self.enqueue(command, &touched, tracking)
    }

    fn move_everything(&mut self, direction: Direction) {
        for id in 0..self.plan.memory.len() {
            self.transfer(id, direction);
        }
        self.settle();
        self.lent.clear();
    }

    fn enqueue(&mut self, command: Command, touched: &[MemoryId], tracking: Tracking) -> Option<EventId> {
        self.order.enqueue(command, touched, tracking, &mut self.calls)
    }

    /// Waits until nothing is left in any queue.
    fn settle(&mut self) {
        self.calls.extend(self.order.wait_for_all());
        self.calls.extend(self.order.finish());
    }

    fn uses_host_memory(&self) -> bool {
        matches!(self.plan.host.memory, HostMemory::UseHostPointer | HostMemory::UseUnalignedHostPointer)
    }

    fn new_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id - 1
    }

    fn take(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.calls)
    }
}
