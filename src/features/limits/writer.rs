//! Short ways to write a block's calls.
//!
//! Objects are filled and read back in small parts, so that only the command under test is large and gets the blame.

use super::budget::{Budget, UpTo};
use super::patterns::{Data, Host, TALLY};
use crate::plan::calls::*;
use crate::plan::{Arg, Builder, DeviceInfo, Launch, Limit, ProgramId};
use std::collections::HashMap;
use std::ops::Range;

const SMALLEST_PART: usize = 1 << 20;
const MOST_PARTS: usize = 512;
/// The items in a group, where that is not what is tested. Some drivers compile a kernel anew for each size.
const USUAL_GROUP: usize = 64;

pub struct Writer<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub device: &'b DeviceInfo,
    pub budget: Budget,
    pub host: Host,
    calls: Vec<Call>,
    last_id: usize,
    /// The size of each object that has not been released.
    sizes: HashMap<ObjectId, usize>,
    live_bytes: u64,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, up_to: UpTo) -> Self {
        let device = builder.device;
        Writer {
            builder,
            device,
            budget: Budget::new(device, up_to),
            host: Host::new(),
            calls: Vec::new(),
            last_id: MAIN_QUEUE,
            sizes: HashMap::new(),
            live_bytes: 0,
        }
    }

    pub fn finish(self) {
        let plan = &mut self.builder.plan;
        self.host.add_to(plan);
        plan.calls.extend(self.calls);
        let footprint = &mut plan.footprint;
        footprint.host_bytes = footprint.work_areas.iter().map(|bytes| *bytes as u64).sum();
        if self.device.shares_host_memory {
            footprint.host_bytes += footprint.object_bytes;
        }
    }

    /// What the device states.
    pub fn limit(&self, limit: Limit) -> usize {
        self.device.limit(limit).try_into().unwrap_or(usize::MAX)
    }

    /// Notes for the report that the block goes this far.
    pub fn reach(&mut self, limit: Limit, amount: usize) {
        let furthest = self.builder.plan.footprint.reached.entry(limit.to_string()).or_default();
        *furthest = (amount as u64).max(*furthest);
    }

    pub fn call(&mut self, call: Call) {
        self.calls.push(call);
    }

    pub fn new_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    pub fn enqueue(&mut self, command: Command) {
        self.submit(command, false, None);
    }

    pub fn blocking(&mut self, command: Command) {
        self.submit(command, true, None);
    }

    /// Enqueues a command, and waits for its event, whose status then tells whether it ran.
    pub fn complete(&mut self, command: Command) {
        let event = self.new_id();
        self.submit(command, false, Some(event));
        self.call(Call::Wait(vec![event]));
        self.call(Call::Release(Handle::Event(event)));
    }

    fn submit(&mut self, command: Command, is_blocking: bool, event: Option<EventId>) {
        self.call(Call::Enqueue(Enqueue { queue: MAIN_QUEUE, command, is_blocking, waits: Vec::new(), event }));
    }
}

/// Objects.
impl Writer<'_, '_> {
    /// Names an object that takes this many bytes until it is released.
    pub fn new_object(&mut self, bytes: usize) -> ObjectId {
        let object = self.new_id();
        self.sizes.insert(object, bytes);
        self.live_bytes += bytes as u64;
        let footprint = &mut self.builder.plan.footprint;
        footprint.object_bytes = footprint.object_bytes.max(self.live_bytes);
        object
    }

    pub fn release(&mut self, object: ObjectId) {
        self.live_bytes -= self.sizes.remove(&object).expect("an object is released once") as u64;
        self.call(Call::Release(Handle::Object(object)));
    }

    pub fn new_buffer(&mut self, flag: MemoryFlag, bytes: usize, host: Option<Place>) -> ObjectId {
        let object = self.new_object(bytes);
        self.call(Call::CreateBuffer { object, flags: vec![flag], bytes, host });
        object
    }

    pub fn buffer_of(&mut self, data: Data, bytes: usize) -> ObjectId {
        let object = self.new_buffer(MemoryFlag::ReadWrite, bytes, None);
        self.put(object, data, bytes);
        object
    }

    pub fn blank_buffer(&mut self, bytes: usize) -> ObjectId {
        let blank = self.host.blank();
        self.buffer_of(blank, bytes)
    }

    /// Writes data to the start of a buffer.
    pub fn put(&mut self, object: ObjectId, data: Data, bytes: usize) {
        for part in parts(bytes) {
            let host = self.host.place_of(data.skip(part.start), part.len());
            self.blocking(transfer(Direction::ToDevice, object, part, host));
        }
    }

    /// Maps, copies between the mapping and the host's memory, and unmaps.
    pub fn through_mapping(
        &mut self,
        object: ObjectId,
        map: impl Fn(MappingId) -> Command,
        way: Direction,
        host: Place,
    ) {
        let mapping = self.new_id();
        self.blocking(map(mapping));
        self.call(Call::UseMapping { mapping, direction: way, host });
        self.complete(Command::Unmap { object, mapping });
    }
}

/// Comparisons. `subject` says what the bytes are.
impl Writer<'_, '_> {
    pub fn expect_in_buffer(&mut self, object: ObjectId, range: Range<usize>, data: Data, subject: &str) {
        for part in parts(range.len()) {
            let host = self.host.room_for_part(part.len());
            self.spoil(host, data.skip(part.start), part.len());
            self.blocking(transfer(Direction::ToHost, object, range.start + part.start..range.start + part.end, host));
            self.expect_part(host, part, data, subject);
        }
    }

    pub fn expect_on_host(&mut self, place: Place, bytes: usize, data: Data, subject: &str) {
        for part in parts(bytes) {
            self.expect_part(place.plus(part.start), part, data, subject);
        }
    }

    /// `place` holds this part of the data.
    pub fn expect_part(&mut self, place: Place, part: Range<usize>, data: Data, subject: &str) {
        let expected = self.host.place_of(data.skip(part.start), part.len());
        let subject = if part.start == 0 { subject.into() } else { format!("{subject}, from byte {} on", part.start) };
        let [actual, expected] = [place, expected].map(|start| HostRows { start, pitch: 0 });
        self.expect_rows(actual, expected, [part.len(), 1], subject);
    }

    pub fn expect_rows(
        &mut self,
        actual: HostRows,
        expected: HostRows,
        [row_bytes, rows]: [usize; 2],
        subject: String,
    ) {
        self.call(Call::Expect(Rule::Equal(Comparison { actual, expected, rows, row_bytes, tally: TALLY, subject })));
    }

    /// Makes host memory differ from the data in every byte, so that a read which does nothing cannot pass.
    pub fn spoil(&mut self, place: Place, data: Data, bytes: usize) {
        let opposite = self.host.inverted(data);
        self.copy_on_host(opposite, place, bytes);
    }

    pub fn copy_on_host(&mut self, data: Data, place: Place, bytes: usize) {
        for part in parts(bytes) {
            let from = self.host.place_of(data.skip(part.start), part.len());
            self.call(Call::Copy(HostCopy { from, to: place.plus(part.start), bytes: part.len() }));
        }
    }
}

/// Kernels.
impl Writer<'_, '_> {
    /// A file of kernels/limits/.
    pub fn program(&mut self, file: &str) -> ProgramId {
        self.builder.program(&format!("limits/{file}"), "")
    }

    /// The items of an ordinary group that lies along this axis.
    pub fn usual_group(&self, kernel: &str, axis: usize) -> usize {
        USUAL_GROUP.min(self.builder.group_limit(kernel)).min(self.device.max_work_items[axis])
    }

    /// Runs at least this many items.
    pub fn run(&mut self, program: ProgramId, kernel: &str, items: usize, args: Vec<Arg>) {
        let group = self.usual_group(kernel, 0).min(if items == 1 { 1 } else { usize::MAX });
        let global = vec![items.next_multiple_of(group)];
        self.launch(Launch { program, kernel: kernel.into(), global, local: Some(vec![group]), offset: None, args });
    }

    pub fn launch(&mut self, launch: Launch) {
        let kernel = self.new_id();
        self.call(Call::Prepare { kernel, launch });
        self.complete(Command::Launch(kernel));
        self.call(Call::Release(Handle::Kernel(kernel)));
    }
}

pub fn part_bytes(whole: usize) -> usize {
    SMALLEST_PART.max(whole.div_ceil(MOST_PARTS))
}

pub fn parts(bytes: usize) -> impl Iterator<Item = Range<usize>> {
    let step = part_bytes(bytes);
    (0..bytes).step_by(step).map(move |start| start..bytes.min(start + step))
}

pub fn transfer(direction: Direction, object: ObjectId, range: Range<usize>, host: Place) -> Command {
    Command::Transfer { direction, object, host, extent: Extent::Bytes { offset: range.start, bytes: range.len() } }
}

/// A `size_t` cannot be an argument, and a `ulong` is optional. `wide` in kernels/limits/items.cl joins the halves.
pub fn wide(value: usize) -> Arg {
    Arg::value("uint2", &[value as u64])
}

/// Such as "5x2x2".
pub fn sides(size: &[usize]) -> String {
    Vec::from_iter(size.iter().map(usize::to_string)).join("x")
}
