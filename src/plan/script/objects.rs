//! How a plan's memory is made, on the host and on the device.

use super::{Block, Script, Start};
use crate::plan::calls::*;
use crate::plan::{Handling, HostMemory, Memory, MemoryId, Plan, Step};
use regex::Regex;
use std::sync::LazyLock;

/// What `malloc` promises, and enough for any texel.
const LEAST_ALIGNMENT: usize = 16;

impl Script<'_> {
    pub(super) fn add_blocks(&mut self, handling: &Handling) {
        let plan = self.plan;
        let is_unaligned = plan.host.memory == HostMemory::UseUnalignedHostPointer;
        let misalignment = if is_unaligned { needed_alignment(plan) } else { 0 };
        for (id, memory) in plan.memory.iter().enumerate() {
            self.add_block(&memory.name, memory.guarded_bytes(), misalignment, Start::ContentsOf(id));
        }
        for &bytes in &plan.footprint.work_areas {
            self.add_block("a work area", bytes, 0, Start::Byte(RECLAIMED));
        }
        // The blocks above then belong to the driver.
        if self.uses_host_memory() {
            for (id, memory) in plan.memory.iter().enumerate() {
                let start = Start::Byte(RECLAIMED);
                self.results[id] = self.add_block(&memory.name, memory.guarded_bytes(), misalignment, start);
            }
        }
        if handling.fills_by_writing {
            for step in &plan.steps {
                let Step::Fill { buffer, byte } = *step else { continue };
                let known = self.fill_sources.get(&byte).copied();
                let block = known.unwrap_or_else(|| self.add_block("a fill", 0, 0, Start::Byte(byte)));
                self.blocks[block].bytes = self.blocks[block].bytes.max(plan.memory[buffer].bytes);
                self.fill_sources.insert(byte, block);
            }
        }
    }

    pub(super) fn add_block(&mut self, name: &str, bytes: usize, misalignment: usize, start: Start) -> HostAreaId {
        self.blocks.push(Block { name: name.into(), bytes, misalignment, start });
        self.blocks.len() - 1
    }

    /// Makes the object, gives it its contents, and makes the sub-buffer between its guard bands.
    pub(super) fn create(&mut self, id: MemoryId) {
        if self.shared.contains_key(&id) {
            return self.create_shared(id);
        }
        let memory = &self.plan.memory[id];
        let contents = Some(Place::start_of(id));
        let (flag, host) = match self.plan.host.memory {
            HostMemory::Device
            | HostMemory::SvmCoarse
            | HostMemory::SvmFine
            | HostMemory::SvmAtomics
            | HostMemory::SvmSystem => (None, None),
            HostMemory::AllocHostPointer => (Some(MemoryFlag::AllocHostPointer), None),
            HostMemory::CopyHostPointer => (Some(MemoryFlag::CopyHostPointer), contents),
            HostMemory::UseHostPointer | HostMemory::UseUnalignedHostPointer => {
                (Some(MemoryFlag::UseHostPointer), contents)
            }
        };
        self.calls.push(creation(id, memory, flag, host));
        if host.is_none() {
            self.upload(id);
        } else if !self.uses_host_memory() {
            self.reclaim(id);
        }
        if memory.guard > 0 {
            self.visible[id] = self.new_id();
            self.calls.push(Call::CreateSubBuffer {
                object: self.visible[id],
                flags: vec![MemoryFlag::ReadWrite],
                parent: id,
                offset: memory.guard,
                bytes: memory.bytes,
            });
        }
    }

    pub(super) fn fill(&self, object: MemoryId, byte: u8) -> Command {
        let Memory { guard: offset, bytes, .. } = self.plan.memory[object];
        if let Some(place) = self.shared_place(object) {
            return Command::Shared(SharedCommand::Fill { place, pattern: vec![byte], bytes });
        }
        match self.fill_sources.get(&byte) {
            Some(&block) => Command::Transfer {
                direction: Direction::ToDevice,
                object,
                host: Place::start_of(block),
                extent: Extent::Bytes { offset, bytes },
            },
            None => Command::FillBuffer { object, pattern: vec![byte], offset, bytes },
        }
    }

    /// Goes through the whole buffer with an offset. PoCL 3.1 crashes on the sub-buffer, which one case shows.
    pub(super) fn image_copy(&self, from: MemoryId, to: MemoryId) -> Command {
        let is_from_image = self.plan.memory[from].texture.is_some();
        let (image, buffer) = if is_from_image { (from, to) } else { (to, from) };
        let texture = self.plan.memory[image].texture.expect("a copy goes between an image and a buffer");
        let offset = self.plan.memory[buffer].guard;
        let copy = ImageCopy { image, origin: [0; 3], region: texture.region(), buffer, offset };
        if is_from_image { Command::ImageToBuffer(copy) } else { Command::BufferToImage(copy) }
    }
}

fn creation(object: ObjectId, memory: &Memory, flag: Option<MemoryFlag>, host: Option<Place>) -> Call {
    match memory.texture {
        Some(texture) => {
            Call::CreateImage { object, image: NewImage { flags: Vec::from_iter(flag), host, ..NewImage::of(texture) } }
        }
        None => {
            let flags = [MemoryFlag::ReadWrite].into_iter().chain(flag).collect();
            Call::CreateBuffer { object, flags, bytes: memory.guarded_bytes(), host }
        }
    }
}

/// A host pointer must be aligned to the types that kernels access it through, or the fault would be ours.
/// This is the size of the widest vector that some source has a pointer to.
pub(super) fn needed_alignment(plan: &Plan) -> usize {
    static VECTOR_POINTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\bu?(short|half|int|float|long|double)(3|4|8|16)(?:\s|const|volatile|_*global|_*constant)*\*")
            .unwrap()
    });
    let mut widest = LEAST_ALIGNMENT;
    for program in &plan.programs {
        for text in [&*program.source, program.options.as_str()] {
            for found in VECTOR_POINTER.captures_iter(text) {
                let element_bytes = match &found[1] {
                    "short" | "half" => 2,
                    "int" | "float" => 4,
                    _ => 8,
                };
                let lanes: usize = found[2].parse().expect("the pattern matches digits");
                widest = widest.max(element_bytes * lanes.next_power_of_two());
            }
        }
    }
    widest
}
