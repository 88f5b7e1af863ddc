//! Which queue a command goes to, and what it waits for.

use crate::plan::calls::*;
use crate::plan::{MemoryId, Queueing};
use std::collections::HashMap;

const SECOND_QUEUE: QueueId = 1;

/// How the host learns that a command has ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Tracking {
    Blocking,
    Event,
    /// It has no need to.
    None,
}

pub struct Order {
    queueing: Queueing,
    /// The queue that the next command goes to.
    queue: QueueId,
    /// The last command that touched each memory object, where wait lists make the order.
    latest: HashMap<MemoryId, EventId>,
    unwaited: Vec<EventId>,
    next_event: EventId,
}

impl Order {
    pub fn new(queueing: Queueing) -> Self {
        let queue = match queueing {
            Queueing::InOrder | Queueing::TwoQueues => MAIN_QUEUE,
            Queueing::OutOfOrder | Queueing::Threads => SECOND_QUEUE,
        };
        Order { queueing, queue, latest: HashMap::new(), unwaited: Vec::new(), next_event: 0 }
    }

    /// Whether one queue runs all commands, one after the other.
    pub fn is_in_order(&self) -> bool {
        matches!(self.queueing, Queueing::InOrder | Queueing::Threads)
    }

    pub fn create_queues(&self) -> Vec<Call> {
        if self.queueing == Queueing::InOrder {
            return Vec::new();
        }
        vec![Call::CreateQueue { queue: SECOND_QUEUE, out_of_order: self.queueing == Queueing::OutOfOrder }]
    }

    /// With two queues, changes to the other one.
    pub fn move_on(&mut self) {
        if self.queueing == Queueing::TwoQueues {
            self.queue = if self.queue == MAIN_QUEUE { SECOND_QUEUE } else { MAIN_QUEUE };
        }
    }

    /// Adds the command to `calls`, so that it runs after each earlier one that touched the same memory.
    pub fn enqueue(
        &mut self,
        command: Command,
        touched: &[MemoryId],
        tracking: Tracking,
        calls: &mut Vec<Call>,
    ) -> Option<EventId> {
        let mut waits = Vec::from_iter(touched.iter().filter_map(|id| self.latest.get(id).copied()));
        waits.sort();
        waits.dedup();
        // Even a blocking write needs one for later commands to wait for: OpenCL 1.2 lets it return once the driver has
        // a copy of the data, and Intel's CPU runtime does.
        let has_event = tracking == Tracking::Event || !self.is_in_order();
        let event = has_event.then(|| self.new_event(touched));
        let is_blocking = tracking == Tracking::Blocking;
        calls.push(Call::Enqueue(Enqueue { queue: self.queue, command, is_blocking, waits, event }));
        // Another queue may wait for an event only once its own queue has been flushed.
        if has_event && self.queueing == Queueing::TwoQueues {
            calls.push(Call::Flush(self.queue));
        }
        event
    }

    pub fn wait_for_all(&mut self) -> Option<Call> {
        (!self.unwaited.is_empty()).then(|| Call::Wait(std::mem::take(&mut self.unwaited)))
    }

    pub fn finish(&self) -> Vec<Call> {
        match self.queueing {
            Queueing::TwoQueues => vec![Call::Finish(MAIN_QUEUE), Call::Finish(SECOND_QUEUE)],
            _ => vec![Call::Finish(self.queue)],
        }
    }

    fn new_event(&mut self, touched: &[MemoryId]) -> EventId {
        let event = self.next_event;
        self.next_event += 1;
        self.unwaited.push(event);
        if !self.is_in_order() {
            self.latest.extend(touched.iter().map(|&id| (id, event)));
        }
        event
    }
}
