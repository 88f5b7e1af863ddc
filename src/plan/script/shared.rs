//! A plan's buffers as shared virtual memory, for a `host.memory` that asks for it.

use super::order::Tracking;
use super::{Script, Start};
use crate::plan::MemoryId;
use crate::plan::calls::*;

impl Script<'_> {
    /// Image objects stay what they are.
    pub(super) fn add_shared_blocks(&mut self) {
        let plan = self.plan;
        if plan.host.memory.sharing().is_none() {
            return;
        }
        for (id, memory) in plan.memory.iter().enumerate().filter(|(_, memory)| memory.texture.is_none()) {
            let block = self.add_block(&memory.name, memory.guarded_bytes(), 0, Start::Byte(RECLAIMED));
            self.shared.insert(id, block);
        }
    }

    /// Where a buffer starts, past its guard band, if it is shared.
    pub(super) fn shared_place(&self, id: MemoryId) -> Option<Place> {
        self.shared.get(&id).map(|&block| Place { block, offset: self.plan.memory[id].guard })
    }

    pub(super) fn create_shared(&mut self, id: MemoryId) {
        if let Some(sharing) = self.plan.host.memory.sharing().filter(|sharing| *sharing != Sharing::System) {
            let bytes = self.plan.memory[id].guarded_bytes();
            self.calls.push(Call::Shared(SharedCall::Allocate { block: self.shared[&id], sharing, bytes }));
        }
        self.upload(id);
    }

    /// The host copies by itself: coarse memory while it is mapped, and fine memory while no command runs.
    pub(super) fn transfer_shared(&mut self, id: MemoryId, direction: Direction, host: Place) {
        let place = Place::start_of(self.shared[&id]);
        let bytes = self.plan.memory[id].guarded_bytes();
        let (copy, flag) = match direction {
            Direction::ToHost => (HostCopy { from: place, to: host, bytes }, MapFlag::Read),
            Direction::ToDevice => (HostCopy { from: host, to: place, bytes }, MapFlag::Invalidate),
        };
        if self.plan.host.memory.sharing() != Some(Sharing::Coarse) {
            self.settle();
            self.calls.push(Call::Copy(copy));
            return;
        }
        self.enqueue(
            Command::Shared(SharedCommand::Map { place, flags: vec![flag], bytes }),
            &[id],
            Tracking::Blocking,
        );
        self.calls.push(Call::Copy(copy));
        self.enqueue(Command::Shared(SharedCommand::Unmap(place)), &[id], Tracking::Event);
    }
}
