//! Records a launch, by enqueueing reads of its memory before and after it.
//!
//! The driver reads straight into a mapped file, and last writes the byte that says the file is whole. The host waits
//! for none of it, so user events and callbacks cannot deadlock, and what has run is on disk if the application crashes.

use super::api::*;
use super::json::Object;
use super::kernels::{self, Argument};
use super::memory::{self, Chain, Memory};
use super::programs::{self, Program};
use super::shared::{self, Counter, Ending};
use super::spool::{self, Mapping};
use super::tally::Tally;
use super::{Hooks, events, hash_of, watch};
use std::ffi::c_void;

const QUEUE_DEVICE: u32 = 0x1091;
const DEVICE_NAME: u32 = 0x102b;
const DRIVER_VERSION: u32 = 0x102d;
const DEVICE_PLATFORM: u32 = 0x1031;
const PLATFORM_NAME: u32 = 0x0902;
const COMPLETE: Status = 0;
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
    let claim = tally.claim(launch.key(), 2 * launch.memory.iter().map(|memory| memory.bytes as u64).sum::<u64>());
    let fate = claim.as_ref().err().copied().unwrap_or(Counter::Recorded);
    // It is counted first, as the kernel may end the process.
    tally.count(fate);
    let status = if claim.is_ok() { launch.record(tally.id) } else { request.pass_on() };
    if status != SUCCESS {
        tally.uncount(fate);
        if let Ok(claim) = claim {
            claim.give_back();
        }
    }
    watch::note(request.call, &name, status)
}

#[derive(Hash)]
enum Given {
    /// An index into [`Launch::memory`].
    Memory(usize),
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
            Argument::Bytes(bytes) => bytes[..].try_into().map_or(0, Handle::from_ne_bytes),
            _ => 0,
        };
        if let Some(index) = self.memory.iter().position(|memory| memory.handle == handle) {
            Given::Memory(index)
        } else if memory::exists(handle) {
            self.memory.push(Memory::describe(handle));
            Given::Memory(self.memory.len() - 1)
        } else {
            kernels::sampler(handle).map_or(Given::Other(argument), Given::Sampler)
        }
    }

    /// Equal for launches that differ only in what their memory holds.
    fn key(&self) -> u64 {
        let mut key = hash_of((self.request.offset, self.request.global, self.request.local, &self.arguments));
        for memory in &self.memory {
            let first_of_its_root = self.memory.iter().position(|other| other.root == memory.root);
            key = hash_of((key, first_of_its_root, memory.offset, memory.bytes, &memory.image));
        }
        key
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

    unsafe fn record(&self, kernel: u64) -> Status {
        let (places, length) = self.places();
        let file = format!("{}/{}", shared::LAUNCHES, spool::unique_name());
        let mapping = if self.program.units.is_empty() {
            Err(self.program.why_no_source.to_string())
        } else {
            Mapping::open(&file, length).map_err(|error| format!("its memory could not be saved: {error}"))
        };
        match mapping {
            Ok(mapping) => {
                spool::log("launch", self.json(&places).with("kernel", kernel).with("file", file));
                self.enqueue_between_reads(mapping, &places)
            }
            Err(reason) => {
                spool::log("unrecorded", Object::new().with("kernel", kernel).with("reason", reason));
                self.request.pass_on()
            }
        }
    }

    unsafe fn enqueue_between_reads(&self, mapping: Mapping, places: &[[usize; 2]]) -> Status {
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
            clSetEventCallback(last, COMPLETE, unmap, Box::into_raw(Box::new(mapping)).cast());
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
            Given::Memory(index) => Object::new().with("memory", index),
            Given::Sampler(settings) => Object::new().with("sampler", &settings[..]),
            Given::Other(Argument::Bytes(bytes)) => Object::new().with("bytes", bytes),
            Given::Other(Argument::Size(size)) => Object::new().with("size", size),
            Given::Other(Argument::Pointer) => Object::new().with("pointer", Object::new()),
        };
        let memory = |(memory, [before, after]): (&Memory, &[usize; 2])| {
            memory.json().with("before", before).with("after", after)
        };
        Object::new()
            .with("device", describe_device(self.device))
            .with("offset", self.request.offset)
            .with("global", self.request.global)
            .with("local", self.request.local)
            .with("arguments", Vec::from_iter(self.arguments.iter().map(argument)))
            .with("memory", Vec::from_iter(self.memory.iter().zip(places).map(memory)))
    }
}

unsafe extern "C" fn unmap(_event: Handle, status: Status, mapping: *mut c_void) {
    // After a failure, earlier reads may still be under way.
    if status == COMPLETE {
        drop(Box::from_raw(mapping.cast::<Mapping>()));
    }
}

unsafe fn describe_device(device: Handle) -> Object {
    let platform = property(clGetDeviceInfo, device, DEVICE_PLATFORM);
    // Every object of a driver starts with a pointer to that driver's dispatch table.
    let function = if device == 0 { 0 } else { (*(device as *const *const usize)).add(slot::clGetDeviceInfo).read() };
    Object::new()
        .with("name", text_property(clGetDeviceInfo, device, DEVICE_NAME).trim())
        .with("platform", text_property(clGetPlatformInfo, platform, PLATFORM_NAME))
        .with("driver_version", text_property(clGetDeviceInfo, device, DRIVER_VERSION))
        .with("library", file_that_holds(function))
}
