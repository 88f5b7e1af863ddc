//! Short ways to write calls.

use super::model::Kernel;
use crate::pixels::{Depth, Layout, Shape};
use crate::plan::calls::*;
use crate::plan::{Arg, DeviceInfo, Launch, Program, ProgramId, source};
use std::collections::HashMap;

/// How much further into `src` each piece of data starts than the one before.
const DATA_STRIDE: usize = 101;
/// One group size for all launches of `mix_bytes`, because some drivers compile a kernel anew for each.
const MIX_GROUP: usize = 8;

/// A piece of host memory.
#[derive(Clone, Copy)]
pub enum HostArea {
    Source { bytes: usize },
    Scratch { bytes: usize },
    Output { name: &'static str, layout: Layout },
}

impl HostArea {
    pub fn bytes(&self) -> usize {
        match *self {
            HostArea::Source { bytes } | HostArea::Scratch { bytes } => bytes,
            HostArea::Output { layout, .. } => layout.buffer_bytes(),
        }
    }
}

#[derive(Default)]
pub struct Written {
    pub calls: Vec<Call>,
    pub programs: Vec<Program>,
    /// The first is the source.
    pub blocks: Vec<HostArea>,
    /// What the model does for each kernel object.
    pub kernels: HashMap<KernelId, Kernel>,
}

pub struct Writer<'a> {
    pub device: &'a DeviceInfo,
    /// Where commands go.
    pub queue: QueueId,
    /// Where things are made.
    pub context: Handle,
    written: Written,
    last_id: usize,
    /// Where in the source the next piece of data starts.
    cursor: usize,
}

/// Host memory.
impl<'a> Writer<'a> {
    pub fn new(device: &'a DeviceInfo, source_bytes: usize) -> Self {
        let written = Written { blocks: vec![HostArea::Source { bytes: source_bytes }], ..Written::default() };
        Writer { device, queue: MAIN_QUEUE, context: MAIN_CONTEXT, written, last_id: MAIN_QUEUE, cursor: 0 }
    }

    pub fn finish(self) -> Written {
        self.written
    }

    pub fn call(&mut self, call: Call) {
        self.written.calls.push(call);
    }

    /// Returns the calls that `write` makes, in place of adding them.
    pub fn apart(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Call> {
        let start = self.written.calls.len();
        write(self);
        self.written.calls.split_off(start)
    }

    pub fn expect(&mut self, rule: Rule) {
        self.call(Call::Expect(rule));
    }

    /// A number that names nothing yet.
    pub fn new_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    /// New host memory, filled from the source. No two pieces are alike.
    pub fn data(&mut self, bytes: usize) -> Place {
        let place = self.add_block(HostArea::Scratch { bytes });
        self.fill_from_source(place, bytes);
        place
    }

    /// Host memory for a driver's answers. It takes nothing from the source, so only some devices may need it.
    pub fn room(&mut self, bytes: usize) -> Place {
        let place = self.add_block(HostArea::Scratch { bytes });
        self.reclaim(place, bytes);
        place
    }

    /// As [`Self::data`], at an odd address.
    pub fn odd_data(&mut self, bytes: usize) -> Place {
        self.data(bytes + 1).plus(1)
    }

    /// Host memory that is judged. The calls must write all of it.
    pub fn output(&mut self, name: &'static str, row_bytes: usize, rows: usize) -> Place {
        self.output_at(name, 0, row_bytes, rows)
    }

    /// The same, `offset` bytes into a page.
    pub fn output_at(&mut self, name: &'static str, offset: usize, row_bytes: usize, rows: usize) -> Place {
        let layout = Layout { offset, ..Layout::tight(Shape::new(row_bytes, rows, 1, Depth::U8)) };
        self.add_block(HostArea::Output { name, layout }).plus(offset)
    }

    /// An output that holds data beforehand, for commands that must leave some of it alone.
    pub fn filled_output(&mut self, name: &'static str, row_bytes: usize, rows: usize) -> Place {
        let place = self.output(name, row_bytes, rows);
        self.fill_from_source(place, row_bytes * rows);
        place
    }

    /// For an output whose length is known only in the end.
    pub fn set_rows(&mut self, output: Place, rows: usize) {
        let HostArea::Output { layout, .. } = &mut self.written.blocks[output.block] else { panic!("it is no output") };
        *layout = Layout::tight(layout.shape.with_size(layout.shape.width, rows));
    }

    pub fn reclaim(&mut self, place: Place, bytes: usize) {
        self.call(Call::Reclaim { place, bytes });
    }

    fn add_block(&mut self, block: HostArea) -> Place {
        self.written.blocks.push(block);
        Place::start_of(self.written.blocks.len() - 1)
    }

    pub fn fill_from_source(&mut self, place: Place, bytes: usize) {
        let source_bytes = self.written.blocks[0].bytes();
        self.cursor += DATA_STRIDE;
        let mut filled = 0;
        while filled < bytes {
            let from = Place::start_of(0).plus((self.cursor + filled) % source_bytes);
            let length = (source_bytes - from.offset).min(bytes - filled);
            self.call(Call::Copy(HostCopy { from, to: place.plus(filled), bytes: length }));
            filled += length;
        }
    }
}

/// Queues and commands.
impl Writer<'_> {
    pub fn new_queue(&mut self, out_of_order: bool) -> QueueId {
        let queue = self.new_id();
        self.call(Call::CreateQueue { queue, out_of_order });
        queue
    }

    /// Sends what `write` enqueues to another queue.
    pub fn on<T>(&mut self, queue: QueueId, write: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.queue, queue);
        let result = write(self);
        self.queue = usual;
        result
    }

    /// Enqueues a command with no event.
    pub fn enqueue(&mut self, command: Command) {
        self.call(Call::Enqueue(Enqueue { is_blocking: false, ..self.as_blocking(command) }));
    }

    pub fn blocking(&mut self, command: Command) {
        self.call(Call::Enqueue(self.as_blocking(command)));
    }

    /// Enqueues a command that waits for these events, and returns its own.
    pub fn after(&mut self, waits: &[EventId], command: Command) -> EventId {
        let event = self.new_id();
        let queue = self.queue;
        self.call(Call::Enqueue(Enqueue {
            queue,
            command,
            is_blocking: false,
            waits: waits.into(),
            event: Some(event),
        }));
        event
    }

    pub fn as_blocking(&self, command: Command) -> Enqueue {
        Enqueue { queue: self.queue, command, is_blocking: true, waits: Vec::new(), event: None }
    }

    pub fn wait(&mut self, event: EventId) {
        self.call(Call::Wait(vec![event]));
    }

    pub fn flush(&mut self) {
        self.call(Call::Flush(self.queue));
    }
}

/// Buffers.
impl Writer<'_> {
    pub fn new_buffer(&mut self, flags: &[MemoryFlag], bytes: usize, host: Option<Place>) -> ObjectId {
        let object = self.new_id();
        self.call(Call::CreateBuffer { object, flags: flags.into(), bytes, host });
        object
    }

    /// An ordinary buffer, full of data.
    pub fn buffer(&mut self, bytes: usize) -> ObjectId {
        let object = self.new_buffer(&[MemoryFlag::ReadWrite], bytes, None);
        self.write(object, 0, bytes);
        object
    }

    /// It takes its flags from its parent.
    pub fn sub_buffer(&mut self, parent: ObjectId, offset: usize, bytes: usize) -> ObjectId {
        let object = self.new_id();
        self.call(Call::CreateSubBuffer { object, flags: Vec::new(), parent, offset, bytes });
        object
    }

    /// Writes new data, and overwrites it on the host at once.
    pub fn write(&mut self, object: ObjectId, offset: usize, bytes: usize) {
        let host = self.odd_data(bytes);
        self.blocking(write_bytes(object, offset, bytes, host));
        self.reclaim(host, bytes);
    }

    /// Reads bytes into an output of their own.
    pub fn show(&mut self, name: &'static str, object: ObjectId, offset: usize, bytes: usize) {
        let host = self.output(name, bytes, 1);
        self.blocking(read_bytes(object, offset, bytes, host));
    }

    pub fn map(&mut self, object: ObjectId, flags: &[MapFlag], offset: usize, bytes: usize) -> MappingId {
        let mapping = self.new_id();
        self.blocking(Command::MapBuffer { object, mapping, flags: flags.into(), offset, bytes });
        mapping
    }

    pub fn read_mapping(&mut self, mapping: MappingId, host: Place) {
        self.call(Call::UseMapping { mapping, direction: Direction::ToHost, host });
    }

    /// Fills a mapped region of this size with new data.
    pub fn write_mapping(&mut self, mapping: MappingId, bytes: usize) {
        let host = self.data(bytes);
        self.call(Call::UseMapping { mapping, direction: Direction::ToDevice, host });
    }

    pub fn unmap(&mut self, object: ObjectId, mapping: MappingId) {
        self.enqueue(Command::Unmap { object, mapping });
    }
}

/// Kernels.
impl Writer<'_> {
    pub fn program(&mut self, program: Program) -> ProgramId {
        let programs = &mut self.written.programs;
        programs.iter().position(|known| *known == program).unwrap_or_else(|| {
            programs.push(program);
            programs.len() - 1
        })
    }

    /// A launch of a kernel from kernels/commands/, in groups of one item.
    pub fn launch_of(&mut self, kernel: Kernel, global: &[usize], args: Vec<Arg>) -> Launch {
        let file = kernel.file();
        let program = self.program(Program { file: file.into(), source: source::builtin(file), ..Program::default() });
        let local = Some(vec![1; global.len()]);
        Launch { program, kernel: kernel.name().into(), global: global.into(), local, offset: None, args }
    }

    /// A launch of `mix_bytes` on this many bytes.
    pub fn mix_launch(&mut self, src: ObjectId, dst: ObjectId, bytes: usize, key: i32) -> Launch {
        assert!(bytes.is_multiple_of(MIX_GROUP));
        let args = vec![Arg::Memory(src), Arg::Memory(dst), Arg::value("int", &[key]), Arg::Memory(src)];
        Launch { local: Some(vec![MIX_GROUP]), ..self.launch_of(Kernel::Mix, &[bytes], args) }
    }

    /// Makes a kernel object that is ready for this launch.
    pub fn kernel(&mut self, model: Kernel, launch: Launch) -> KernelId {
        let kernel = self.new_id();
        self.model_kernel(kernel, model);
        self.call(Call::Prepare { kernel, launch });
        kernel
    }

    /// Says what the model does for a kernel object.
    pub fn model_kernel(&mut self, kernel: KernelId, model: Kernel) {
        self.written.kernels.insert(kernel, model);
    }

    pub fn launch(&mut self, model: Kernel, launch: Launch) {
        let kernel = self.kernel(model, launch);
        self.enqueue(Command::Launch(kernel));
    }

    /// Launches `mix_bytes`.
    pub fn mix(&mut self, src: ObjectId, dst: ObjectId, bytes: usize) {
        let launch = self.mix_launch(src, dst, bytes, 7);
        self.launch(Kernel::Mix, launch);
    }
}

pub fn read_bytes(object: ObjectId, offset: usize, bytes: usize, host: Place) -> Command {
    Command::Transfer { direction: Direction::ToHost, object, host, extent: Extent::Bytes { offset, bytes } }
}

pub fn write_bytes(object: ObjectId, offset: usize, bytes: usize, host: Place) -> Command {
    Command::Transfer { direction: Direction::ToDevice, object, host, extent: Extent::Bytes { offset, bytes } }
}

pub fn copy_bytes(from: ObjectId, from_offset: usize, to: ObjectId, to_offset: usize, bytes: usize) -> Command {
    Command::CopyBuffer { from, to, from_offset, to_offset, bytes }
}

/// A fill whose pattern has this many bytes.
pub fn fill_bytes(object: ObjectId, pattern_bytes: usize, offset: usize, bytes: usize) -> Command {
    Command::FillBuffer { object, pattern: distinct_bytes(pattern_bytes, pattern_bytes), offset, bytes }
}

/// For values that go into a call itself. Any 256 in a row differ.
pub fn distinct_bytes(count: usize, seed: usize) -> Vec<u8> {
    (0..count).map(|index| (index * 37 + index / 256 + seed * 11 + 1) as u8).collect()
}

pub fn corner(origin: Triple, row: usize, slice: usize) -> Corner {
    Corner { origin, pitches: Pitches { row, slice } }
}
