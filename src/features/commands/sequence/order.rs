//! Puts commands into queues, so that each runs after the last one that touched the same memory.
//!
//! The result then is the same in any order that OpenCL allows, and the same without gates or out-of-order queues.

use super::Sequence;
use super::contexts::{QUEUE, QUEUES};
use crate::plan::calls::*;

#[derive(Clone, Copy)]
pub struct Queue {
    pub id: QueueId,
    is_out_of_order: bool,
}

#[derive(Clone, Copy)]
pub struct LastUse {
    queue: QueueId,
    /// A command in an in-order queue may have none.
    event: Option<EventId>,
}

/// How a command is enqueued.
#[derive(Clone, Copy)]
pub struct Manner {
    /// A slot.
    pub queue: usize,
    pub has_event: bool,
    pub is_blocking: bool,
}

impl Manner {
    pub fn plain(queue: usize) -> Manner {
        Manner { queue, has_event: false, is_blocking: false }
    }
}

impl Sequence<'_, '_> {
    /// Most commands go to the first queue, and have no event.
    pub fn some_manner(&mut self) -> Manner {
        let queue = self.random.pick(&[0, 0, 0, 0, 1, 1, 2]);
        Manner { has_event: self.random.percent(30), ..Manner::plain(queue) }
    }

    /// The same for a transfer.
    pub fn some_manner_that_may_block(&mut self) -> Manner {
        Manner { is_blocking: self.random.percent(35), ..self.some_manner() }
    }

    pub fn queue(&mut self, slot: usize) -> Queue {
        if let Some(queue) = self.context.queues[slot] {
            return queue;
        }
        let is_out_of_order = self.random_for(QUEUE, slot).percent(20 * slot) && self.writer.device.out_of_order_queues;
        let is_main = slot == 0 && self.context.number == 0;
        let id = if is_main { MAIN_QUEUE } else { self.writer.new_queue(is_out_of_order) };
        *self.context.queues[slot].insert(Queue { id, is_out_of_order })
    }

    /// `touched` are the objects that own the memory which the command reads or writes.
    pub fn submit(&mut self, command: Command, touched: &[ObjectId], manner: Manner) -> Option<EventId> {
        let queue = self.queue(manner.queue);
        let mut waits = Vec::from_iter(touched.iter().filter_map(|&object| self.event_to_wait_for(object, queue)));
        waits.sort();
        waits.dedup();
        if manner.is_blocking {
            self.open_gate();
        }
        let event = (manner.has_event || queue.is_out_of_order).then(|| self.new_event());
        self.writer.call(Call::Enqueue(Enqueue {
            queue: queue.id,
            command,
            is_blocking: manner.is_blocking,
            waits,
            event,
        }));
        self.context.last_uses.extend(touched.iter().map(|&object| (object, LastUse { queue: queue.id, event })));
        event
    }

    fn event_to_wait_for(&mut self, object: ObjectId, queue: Queue) -> Option<EventId> {
        let last = *self.context.last_uses.get(&object)?;
        if last.queue == queue.id {
            return last.event.filter(|_| queue.is_out_of_order);
        }
        let event = last.event.unwrap_or_else(|| self.mark(last.queue));
        // Another queue may wait for an event only once its own has been flushed.
        if self.context.queues.iter().flatten().any(|living| living.id == last.queue) {
            self.writer.call(Call::Flush(last.queue));
        }
        Some(event)
    }

    /// Enqueues a marker, whose event then stands for the queue's commands that have none.
    fn mark(&mut self, queue: QueueId) -> EventId {
        let marker = self.writer.on(queue, |writer| writer.after(&[], Command::Marker));
        self.context.events.push(marker);
        for last in self.context.last_uses.values_mut().filter(|last| last.queue == queue) {
            last.event.get_or_insert(marker);
        }
        marker
    }

    fn new_event(&mut self) -> EventId {
        let event = self.writer.new_id();
        self.context.events.push(event);
        event
    }

    /// Releases those that nothing will wait for. Their commands may not have run yet.
    pub fn release_events(&mut self) {
        let context = &mut self.context;
        let is_needed = |event: &EventId| {
            context.left_running.contains(event) || context.last_uses.values().any(|last| last.event == Some(*event))
        };
        let (kept, released): (Vec<_>, Vec<_>) = context.events.iter().copied().partition(is_needed);
        context.events = kept;
        released.into_iter().for_each(|event| self.writer.release(Handle::Event(event)));
    }

    /// Its commands go on.
    pub fn release_queue(&mut self, slot: usize) {
        let Some(queue) = self.context.queues[slot].take_if(|queue| queue.id != MAIN_QUEUE) else { return };
        let marker = self.mark(queue.id);
        self.context.left_running.push(marker);
        self.open_gate();
        self.writer.release(Handle::Queue(queue.id));
    }

    /// Holds the later commands of a queue back, until a step must wait or release something.
    pub fn shut_gate(&mut self, slot: usize) {
        let queue = self.queue(slot).id;
        if self.gate.is_none() && self.writer.device.handling().holds_commands_back {
            let gate = *self.gate.insert(self.writer.gate());
            let barrier = self.writer.on(queue, |writer| writer.after(&[gate], Command::Barrier));
            self.context.events.push(barrier);
        }
    }

    pub fn open_gate(&mut self) {
        if let Some(gate) = self.gate.take() {
            self.writer.open(gate);
            self.writer.release(Handle::Event(gate));
        }
    }

    pub fn wait(&mut self, event: EventId) {
        self.open_gate();
        self.writer.wait(event);
    }

    pub fn wait_for_everything(&mut self) {
        self.open_gate();
        for slot in 0..QUEUES {
            if let Some(queue) = self.context.queues[slot] {
                self.writer.call(Call::Finish(queue.id));
            }
        }
        if !self.context.left_running.is_empty() {
            self.writer.call(Call::Wait(std::mem::take(&mut self.context.left_running)));
        }
        self.context.last_uses.clear();
    }
}
