//! Records a launch, by enqueueing reads of its memory before and after it.
//!
//! The driver reads straight into a mapped file, and last writes the byte that says the file is whole. The host waits
//! for none of it, so user events and callbacks cannot deadlock, and what has run is on disk if the application crashes.

use super::api::*;
use super::json::Object;
use super::kernels::{self, Argument};
use super::launch_file::{self, COMPLETE, LaunchFile};
use super::memory::{self, Chain, Memory};
use super::programs::{self, Program};
use super::shared::{self, Ending};
use super::spool::{self, Mapping};
use super::tally::{Claim, Tally};
use super::{Hooks, device, events, hash_of, shared_memory, watch};

const QUEUE_DEVICE: u32 = 0x1091;
/// Where each object starts in a launch's file. Some drivers copy fastest to such an address.
const ALIGNMENT: usize = 128;

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clEnqueueNDRangeKernel, enqueue_range as _);
    hooks.set(slot::clEnqueueTask, enqueue_task as _);
}

/// The application's call.
struct Request<'a> {
    call: &'static str,
    queue: Handle,
    kernel: Handle,
    offset: &'a [usize],
    global: &'a [usize],
    local: &'a [usize],
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
    /// Makes the call, with this wait list and this place for its event.
    enqueue: &'a dyn Fn(u32, *const Handle, *mut Handle) -> Status,
}

unsafe extern "C" fn enqueue_range(
    queue: Handle,
    kernel: Handle,
    dimensions: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Status {
    let sizes = |pointer| slice(pointer, if dimensions <= 3 { dimensions as usize } else { 0 });
    launch(&Request {
        call: "clEnqueueNDRangeKernel",
        queue,
        kernel,
        offset: sizes(offset),
        global: sizes(global),
        local: sizes(local),
        wait_count,
        waits,
        event,
        enqueue: &|count, waits, event| {
            clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event)
        },
    })
}

unsafe extern "C" fn enqueue_task(
    queue: Handle,
    kernel: Handle,
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Status {
    launch(&Request {
        call: "clEnqueueTask",
        queue,
        kernel,
        offset: &[],
        global: &[1],
        local: &[1],
        wait_count,
        waits,
        event,
        enqueue: &|count, waits, event| clEnqueueTask(queue, kernel, count, waits, event),
    })
}

impl Request<'_> {
    fn pass_on(&self) -> Status {
        (self.enqueue)(self.wait_count, self.waits, self.event)
    }

    /// False if there is no work, or if the driver is about to refuse the call.
    fn has_work(&self) -> bool {
        let has_items = !self.global.is_empty() && !self.global.contains(&0);
        has_items && self.queue != 0 && self.kernel != 0 && self.waits.is_null() == (self.wait_count == 0)
    }
}

unsafe fn launch(request: &Request) -> Status {
    if !request.has_work() {
        return watch::note(request.call, "", request.pass_on());
    }
    let name = kernels::name(request.kernel);
    let program = programs::get(kernels::program(request.kernel));
    let Some(tally) = Tally::of(&name, &program.units) else {
        spool::log("lost", Object::new());
        return request.pass_on();
    };
    let launch = Launch::new(request, program);
    let bytes = 2 * launch.memory.iter().map(|memory| memory.bytes as u64).sum::<u64>();
    let (fate, claim) = tally.claim(launch.key(), bytes);
    // It is counted first, as the kernel may end the process.
    tally.count(fate);
    let status = claim.map_or_else(|| request.pass_on(), |claim| launch.record(tally.id, claim));
    if status == SUCCESS {
        programs::note_launch();
    } else {
        tally.uncount(fate);
        claim.into_iter().for_each(Claim::give_back);
    }
    watch::note(request.call, &name, status)
}

#[derive(Hash)]
enum Given {
    /// An index into [`Launch::memory`], and how far into that memory a pointer to shared memory points.
    Memory(usize, usize),
    Sampler([u32; 3]),
    Other(Argument),
}

struct Launch<'a> {
    request: &'a Request<'a>,
    device: Handle,
    program: Program,
    arguments: Vec<Given>,
    memory: Vec<Memory>,
}

impl<'a> Launch<'a> {
    unsafe fn new(request: &'a Request, program: Program) -> Self {
        let device = property(clGetCommandQueueInfo, request.queue, QUEUE_DEVICE);
        let mut launch = Launch { request, device, program, arguments: Vec::new(), memory: Vec::new() };
        for argument in kernels::arguments(request.kernel) {
            let given = launch.recognise(argument);
            launch.arguments.push(given);
        }
        // With no source there will be no case, so the memory is not worth reading.
        if launch.program.units.is_empty() {
            launch.memory.clear();
        }
        launch
    }

    unsafe fn recognise(&mut self, argument: Argument) -> Given {
        let handle = match &argument {
            Argument::Shared(address) => return self.recognise_shared(*address),
            Argument::Bytes(bytes) => bytes[..].try_into().map_or(0, Handle::from_ne_bytes),
            _ => 0,
        };
        if let Some(index) = self.memory.iter().position(|memory| memory.handle == handle && !memory.is_shared) {
            Given::Memory(index, 0)
        } else if memory::exists(handle) {
            self.memory.push(Memory::describe(handle));
            Given::Memory(self.memory.len() - 1, 0)
        } else {
            kernels::sampler(handle).map_or(Given::Other(argument), Given::Sampler)
        }
    }

    /// A kernel may go back from its pointer, so all of the allocation is recorded.
    fn recognise_shared(&mut self, address: usize) -> Given {
        let Some(addresses) = shared_memory::allocation_of(address) else { return Given::Other(Argument::Pointer) };
        let start = addresses.start;
        let index = self.memory.iter().position(|memory| memory.handle == start).unwrap_or_else(|| {
            self.memory.push(Memory::shared(addresses));
            self.memory.len() - 1
        });
        Given::Memory(index, address - start)
    }

    /// Equal for launches that differ only in what their memory holds. It is never 0.
    fn key(&self) -> u64 {
        let mut key = hash_of((self.request.offset, self.request.global, self.request.local, &self.arguments));
        for memory in &self.memory {
            let first_of_its_root = self.memory.iter().position(|other| other.root == memory.root);
            key = hash_of((key, first_of_its_root, memory.offset, memory.bytes, &memory.image));
        }
        key.max(1)
    }

    /// Where each object is in the file, before the launch and after it, and the file's length.
    fn places(&self) -> (Vec<[usize; 2]>, usize) {
        let mut end = ALIGNMENT;
        let mut places = Vec::new();
        for memory in &self.memory {
            let room = memory.bytes.next_multiple_of(ALIGNMENT);
            places.push([end, end + room]);
            end += 2 * room;
        }
        (places, end)
    }

    unsafe fn record(&self, kernel: u64, claim: Claim) -> Status {
        let (places, length) = self.places();
        let file = format!("{}/{}", shared::LAUNCHES, spool::unique_name());
        let mapping = if self.program.units.is_empty() {
            Err(self.program.why_no_source.to_string())
        } else {
            let opened = Mapping::open(&file, length).inspect_err(|_| spool::log("lost", Object::new()));
            opened.map_err(|error| format!("its memory could not be saved: {error}"))
        };
        match mapping {
            Ok(mapping) => {
                let launch = self.json(&places).with("kernel", kernel).with("file", &file);
                spool::log("launch", launch.with("key", self.key()).with("is_spare", claim.is_spare()));
                let lengths = self.memory.iter().map(|memory| memory.bytes).collect();
                self.enqueue_between_reads(LaunchFile { name: file, mapping, places, lengths, claim })
            }
            Err(_) if claim.is_spare() => self.request.pass_on(),
            Err(reason) => {
                spool::log("unrecorded", Object::new().with("kernel", kernel).with("reason", reason));
                self.request.pass_on()
            }
        }
    }

    unsafe fn enqueue_between_reads(&self, file: LaunchFile) -> Status {
        let LaunchFile { mapping, places, .. } = &file;
        let request = self.request;
        let mut chain = Chain::new(request.queue, slice(request.waits, request.wait_count as usize));
        let read_all = |chain: &mut Chain, side: usize| {
            let mut objects = self.memory.iter().zip(places);
            objects.try_for_each(|(memory, place)| chain.read(memory, mapping.start.add(place[side])))
        };
        let read_before = read_all(&mut chain, 0);
        let launched = chain.then(request.enqueue);
        if let Some(event) = chain.last.filter(|_| launched.is_ok()) {
            clRetainEvent(event);
            let read = read_before.and_then(|()| read_all(&mut chain, 1));
            if read.and_then(|()| chain.signal(Ending::Finished as u8, mapping.start)).is_err() {
                mapping.start.write(Ending::Unreadable as u8);
            }
            self.hand_over(event, chain.last.unwrap_or(event));
        } else {
            mapping.start.write(Ending::Rejected as u8);
        }
        if let Some(last) = chain.last {
            clSetEventCallback(last, COMPLETE, launch_file::close, Box::into_raw(Box::new(file)).cast());
            clReleaseEvent(last);
        }
        launched.err().unwrap_or(SUCCESS)
    }

    /// Gives the application the event that it asked for. Takes over one reference to `launch`.
    unsafe fn hand_over(&self, launch: Handle, last: Handle) {
        if self.request.event.is_null() {
            clReleaseEvent(launch);
            return;
        }
        if last != launch {
            clRetainEvent(last);
            events::stand_in(last, launch);
        }
        give(self.request.event, last);
    }

    unsafe fn json(&self, places: &[[usize; 2]]) -> Object {
        let argument = |given: &Given| match given {
            Given::Memory(index, _) => Object::new().with("memory", index),
            Given::Sampler(settings) => Object::new().with("sampler", &settings[..]),
            Given::Other(Argument::Bytes(bytes)) => Object::new().with("bytes", bytes),
            Given::Other(Argument::Size(size)) => Object::new().with("size", size),
            Given::Other(Argument::Pointer | Argument::Shared(_)) => Object::new().with("pointer", Object::new()),
        };
        let pointer_offset = |given: &Given| if let Given::Memory(_, offset) = given { *offset } else { 0 };
        let memory = |(memory, [before, after]): (&Memory, &[usize; 2])| {
            memory.json().with("before", before).with("after", after)
        };
        Object::new()
            .with("device", device::describe(self.device))
            .with("offset", self.request.offset)
            .with("global", self.request.global)
            .with("local", self.request.local)
            .with("arguments", Vec::from_iter(self.arguments.iter().map(argument)))
            .with("pointer_offsets", Vec::from_iter(self.arguments.iter().map(pointer_offset)))
            .with("is_indirect", kernels::is_indirect(self.request.kernel))
            .with("memory", Vec::from_iter(self.memory.iter().zip(places).map(memory)))
    }
}
