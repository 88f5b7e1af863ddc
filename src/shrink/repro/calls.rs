//! Calls as statements of C. The functions and macros that are not OpenCL's are in data/repro.c.

use super::text::{c_flags, c_list, c_string};
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, MemoryId, Texture, TextureKind};
use std::cell::Cell;
use std::collections::HashMap;

pub struct Printer {
    /// What each kernel object was last prepared for.
    pub(super) launches: HashMap<KernelId, Launch>,
    pub(super) textures: HashMap<ObjectId, Texture>,
    /// The stages that are checked and replaced after the launch of each kernel object.
    pins: HashMap<KernelId, Vec<MemoryId>>,
    highest_id: Cell<usize>,
}

impl Printer {
    pub fn new(pins: HashMap<KernelId, Vec<MemoryId>>) -> Self {
        Printer { launches: HashMap::new(), textures: HashMap::new(), pins, highest_id: Cell::new(0) }
    }

    /// How long the arrays of objects, events and so on must be.
    pub fn id_count(&self) -> usize {
        self.highest_id.get() + 1
    }

    pub fn print(&mut self, calls: &[Call]) -> Vec<String> {
        calls.iter().flat_map(|call| self.statements(call)).collect()
    }

    /// An element of the array of this name.
    pub(super) fn at(&self, array: &str, id: usize) -> String {
        self.highest_id.set(self.highest_id.get().max(id));
        format!("{array}[{id}]")
    }

    /// The two arguments that give a list of events.
    pub(super) fn event_list(&self, events: &[EventId]) -> String {
        if events.is_empty() {
            return "0, NULL".into();
        }
        format!("{}, LEND(cl_event, {})", events.len(), c_list(events.iter().map(|&id| self.at("event", id))))
    }

    fn statements(&mut self, call: &Call) -> Vec<String> {
        let statement = match *call {
            Call::CreateQueue { queue, out_of_order } => {
                let order = if out_of_order { " | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" } else { "" };
                let queue = self.at("queue", queue);
                format!("MAKE({queue}, clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE{order});")
            }
            Call::CreateBuffer { object, ref flags, bytes, host } => {
                let object = self.at("object", object);
                format!("MAKE({object}, clCreateBuffer, context, {}, {bytes}, {});", memory_flags(flags), pointer(host))
            }
            Call::CreateSubBuffer { object, ref flags, parent, offset, bytes } => {
                format!("{} = {};", self.at("object", object), self.sub_buffer(parent, flags, offset, bytes))
            }
            Call::CreateImage { object, ref image } => self.create_image(object, image),
            Call::Prepare { kernel, ref launch } => return self.prepare(kernel, launch),
            Call::Enqueue(ref enqueue) => {
                let mut statements = vec![self.enqueue(enqueue, "require")];
                if let Command::Launch(kernel) = enqueue.command {
                    let pins = self.pins.get(&kernel).into_iter().flatten();
                    statements.extend(pins.map(|id| format!("pin({id}, pinned_{id});")));
                }
                return statements;
            }
            Call::Flush(queue) => format!("CALL(clFlush, {});", self.at("queue", queue)),
            Call::Finish(queue) => format!("CALL(clFinish, {});", self.at("queue", queue)),
            Call::Wait(ref events) => format!("wait_for({});", self.event_list(events)),
            Call::CreateUserEvent(event) => format!("MAKE({}, clCreateUserEvent, context);", self.at("event", event)),
            Call::CompleteUserEvent(event) => {
                format!("CALL(clSetUserEventStatus, {}, CL_COMPLETE);", self.at("event", event))
            }
            Call::SetCallback { callback, event, action } => self.set_callback(callback, event, action),
            Call::Release(handle) => self.release(handle),
            Call::Expect(ref rule) => self.expect(rule),
            Call::Copy(HostCopy { from, to, bytes }) => format!("memcpy({}, {}, {bytes});", address(to), address(from)),
            Call::Reclaim { place, bytes } => format!("memset({}, RECLAIMED, {bytes});", address(place)),
            Call::UseMapping { mapping, direction, host } => {
                let function = if direction == Direction::ToHost { "read_mapping" } else { "write_mapping" };
                format!("{function}(&{}, {});", self.at("mapping", mapping), address(host))
            }
        };
        vec![statement]
    }

    fn sub_buffer(&self, parent: ObjectId, flags: &[MemoryFlag], offset: usize, bytes: usize) -> String {
        format!("sub_buffer({}, {}, {offset}, {bytes})", self.at("object", parent), memory_flags(flags))
    }

    fn create_image(&mut self, id: ObjectId, image: &NewImage) -> String {
        let NewImage { texture, pitches: Pitches { row, slice }, .. } = *image;
        let Texture { width, height, layers, .. } = texture;
        self.textures.insert(id, texture);
        let object = self.at("object", id);
        let flags = c_flags("CL_MEM_", image.flags.iter().map(|flag| flag.name()).chain([texture.access.name()]));
        let format = format!("&(cl_image_format){{{}}}", texture.format.to_string().replace('/', ", "));
        let host = pointer(image.host);
        if image.is_legacy {
            return format!(
                "MAKE({object}, clCreateImage2D, context, {flags}, {format}, {width}, {height}, {row}, {host});"
            );
        }
        let (kind, depth, images) = match texture.kind {
            TextureKind::Image1d if image.buffer.is_some() => ("1D_BUFFER", 0, 0),
            TextureKind::Image1d => ("1D", 0, 0),
            TextureKind::Image2d => ("2D", 0, 0),
            TextureKind::Image3d => ("3D", layers, 0),
            TextureKind::Array1d => ("1D_ARRAY", 0, layers),
            TextureKind::Array2d => ("2D_ARRAY", 0, layers),
        };
        let buffer = image.buffer.map_or("NULL".into(), |buffer| self.at("object", buffer));
        let descriptor = format!(
            "&(cl_image_desc){{CL_MEM_OBJECT_IMAGE{kind}, {width}, {height}, {depth}, {images}, {row}, {slice}, .buffer = {buffer}}}"
        );
        format!("MAKE({object}, clCreateImage, context, {flags}, {format},\n         {descriptor}, {host});")
    }

    fn prepare(&mut self, id: KernelId, launch: &Launch) -> Vec<String> {
        let kernel = self.at("kernel", id);
        let mut statements = Vec::new();
        if self.launches.insert(id, launch.clone()).is_none() {
            statements.push(format!(
                "MAKE({kernel}, clCreateKernel, program[{}], {});",
                launch.program,
                c_string(&launch.kernel)
            ));
        }
        for (index, arg) in launch.args.iter().enumerate() {
            statements.push(format!("CALL(clSetKernelArg, {kernel}, {index}, {});", self.size_and_value(arg)));
        }
        statements
    }

    fn size_and_value(&self, arg: &Arg) -> String {
        let handle = |cl_type: &str, value: String| format!("sizeof({cl_type}), LEND({cl_type}, {value})");
        match *arg {
            Arg::Memory(object) => handle("cl_mem", self.at("object", object)),
            Arg::Part { memory, offset, bytes } => {
                handle("cl_mem", self.sub_buffer(memory, &[MemoryFlag::ReadWrite], offset, bytes))
            }
            Arg::Null => handle("cl_mem", "NULL".into()),
            Arg::Local(bytes) => format!("{bytes}, NULL"),
            Arg::Value { ref cl_type, ref bytes } => {
                let name = cl_type.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', " ");
                format!("{}, LEND(cl_uchar, {}) /* {name} */", bytes.len(), c_list(bytes))
            }
            Arg::Sampler(settings) => {
                let addressing = c_flags("CL_ADDRESS_", [settings.addressing.name()]);
                let filter = c_flags("CL_FILTER_", [settings.filter.name()]);
                handle("cl_sampler", format!("sampler({}, {addressing}, {filter})", u8::from(settings.normalized)))
            }
        }
    }

    fn set_callback(&self, id: CallbackId, event: EventId, action: Option<Action>) -> String {
        let work = match action {
            None => String::new(),
            Some(Action::Copy(HostCopy { from, to, bytes })) => {
                format!(", .from = {}, .to = {}, .bytes = {bytes}", address(from), address(to))
            }
            Some(Action::CompleteUserEvent(other)) => format!(", .user_event = {}", self.at("event", other)),
        };
        let callback = self.at("callback", id);
        format!("set_callback({}, &{callback}, (struct callback){{.is_set = 1{work}}});", self.at("event", event))
    }

    fn release(&self, handle: Handle) -> String {
        let (function, target) = match handle {
            Handle::Object(id) => ("clReleaseMemObject", self.at("object", id)),
            Handle::Kernel(id) => ("clReleaseKernel", self.at("kernel", id)),
            Handle::Event(id) => ("clReleaseEvent", self.at("event", id)),
            Handle::Queue(id) => ("clReleaseCommandQueue", self.at("queue", id)),
        };
        format!("RELEASE({function}, {target});")
    }

    fn expect(&self, rule: &Rule) -> String {
        let status = |event| format!("status_of({})", self.at("event", event));
        let calls = |callback| format!("{}.calls", self.at("callback", callback));
        let (condition, breach) = match *rule {
            Rule::HeldBack(event) => (format!("{} > CL_COMPLETE", status(event)), "a command was not held back"),
            Rule::Complete(event) => (format!("{} == CL_COMPLETE", status(event)), "a call returned too early"),
            Rule::CompletesUnaided(event) => {
                return format!(
                    "SOON({} == CL_COMPLETE, \"a command did not complete after clFlush\");",
                    status(event)
                );
            }
            Rule::NotCalled(callback) => (format!("!{}", calls(callback)), "a callback came too early"),
            Rule::Called(callback) => return format!("SOON({}, \"a callback did not come\");", calls(callback)),
            Rule::MappedAt { mapping, place, row_pitch } => {
                let mapping = self.at("mapping", mapping);
                let pitch = row_pitch.map_or(String::new(), |pitch| format!(" && {mapping}.row_pitch == {pitch}"));
                (
                    format!("{mapping}.address == {}{pitch}", address(place)),
                    "a map did not give the host pointer's memory",
                )
            }
            Rule::Refused(ref enqueue) => return self.enqueue(enqueue, "expect_refusal"),
            Rule::DoesNotBuild(program) => return format!("expect_failure(&recipe_{program});"),
        };
        format!("expect({condition}, \"{breach}\");")
    }
}

pub(super) fn address(Place { block, offset }: Place) -> String {
    if offset == 0 { format!("host[{block}]") } else { format!("host[{block}] + {offset}") }
}

fn pointer(place: Option<Place>) -> String {
    place.map_or("NULL".into(), address)
}

fn memory_flags(flags: &[MemoryFlag]) -> String {
    c_flags("CL_MEM_", flags.iter().map(|flag| flag.name()))
}
