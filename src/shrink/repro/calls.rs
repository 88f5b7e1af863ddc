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
    /// Whether queues record the times of their commands.
    profiles: bool,
}

impl Printer {
    pub fn new(pins: HashMap<KernelId, Vec<MemoryId>>, profiles: bool) -> Self {
        Printer { launches: HashMap::new(), textures: HashMap::new(), pins, highest_id: Cell::new(0), profiles }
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
                let order = out_of_order.then_some("out_of_order_exec_mode_enable");
                let properties =
                    c_flags("CL_QUEUE_", order.into_iter().chain(self.profiles.then_some("profiling_enable")));
                format!("MAKE({}, clCreateCommandQueue, context, device, {properties});", self.at("queue", queue))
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
            Call::SetArgument { kernel, index, ref arg } => self.set_argument(kernel, index, arg),
            Call::SetRange { kernel, ref range } => {
                range.put_into(self.launches.entry(kernel).or_default());
                return Vec::new();
            }
            Call::Enqueue(ref enqueue) => {
                let mut statements = vec![self.enqueue(enqueue)];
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
            Call::FailUserEvent(event) => format!("CALL(clSetUserEventStatus, {}, {FAILED});", self.at("event", event)),
            Call::SetCallback { callback, event, action } => {
                let data = self.new_callback(callback, action, 0);
                format!("CALL(clSetEventCallback, {}, CL_COMPLETE, on_event, {data});", self.at("event", event))
            }
            Call::UseContext(context) => format!("context = {};", self.handle(context)),
            Call::Direct(ref direct) => {
                self.direct(direct, |status| format!("require({status}, \"{}\");", direct.function))
            }
            Call::AsIf(_) => return Vec::new(),
            Call::Repeat { times, ref calls } => {
                format!("for (int turn = 0; turn < {times}; turn++) {}", self.braced(calls))
            }
            Call::MayBeRefused { ref calls, ref otherwise } => {
                let [tried, instead] = [self.braced(calls), self.braced(otherwise)];
                format!(
                    "may_be_refused = 1;\n    if (!setjmp(refusal)) {tried} else {instead}\n    may_be_refused = 0;"
                )
            }
            Call::Store { place, ref value } => {
                format!("memcpy({}, &(uintptr_t){{{}}}, sizeof(uintptr_t));", address(place), self.number(value))
            }
            Call::ForgetCallback(callback) => format!("{}.is_set = 0;", self.at("callback", callback)),
            Call::Release(handle) => self.release(handle),
            Call::Shared(ref call) => super::shared::statement(call),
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

    fn braced(&mut self, calls: &[Call]) -> String {
        let lines = self.print(calls).into_iter().map(|statement| format!("\n    {statement}").replace('\n', "\n    "));
        format!("{{{}\n    }}", String::from_iter(lines))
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
            statements.push(self.set_argument(id, index, arg));
        }
        statements
    }

    fn set_argument(&self, kernel: KernelId, index: usize, arg: &Arg) -> String {
        let function = if matches!(arg, Arg::Shared(_)) { "clSetKernelArgSVMPointer" } else { "clSetKernelArg" };
        format!("CALL({function}, {}, {index}, {});", self.at("kernel", kernel), self.size_and_value(arg))
    }

    fn size_and_value(&self, arg: &Arg) -> String {
        let handle = |cl_type: &str, value: String| format!("sizeof({cl_type}), LEND({cl_type}, {value})");
        match *arg {
            Arg::Memory(object) => handle("cl_mem", self.at("object", object)),
            Arg::Part { memory, offset, bytes } => {
                handle("cl_mem", self.sub_buffer(memory, &[MemoryFlag::ReadWrite], offset, bytes))
            }
            Arg::Shared(place) => address(place),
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

    /// The `user_data` of a callback.
    pub(super) fn new_callback(&self, id: CallbackId, action: Option<Action>, status: i32) -> String {
        let work = match action {
            None => String::new(),
            Some(Action::Copy(HostCopy { from, to, bytes })) => {
                format!(", .from = {}, .to = {}, .bytes = {bytes}", address(from), address(to))
            }
            Some(Action::CompleteUserEvent(other)) => format!(", .user_event = {}", self.at("event", other)),
        };
        let callback = self.at("callback", id);
        format!("new_callback(&{callback}, (struct callback){{.is_set = 1, .status = {status}{work}}})")
    }

    fn release(&mut self, handle: Handle) -> String {
        if let Handle::Kernel(id) = handle {
            self.launches.remove(&id);
        }
        format!("RELEASE(clRelease{}, {});", handle.class(), self.handle(handle))
    }

    fn expect_status(&mut self, call: &Call, wanted: &Constant, when: &str) -> String {
        let breach = c_string(&format!("{} for {when}", call.function()));
        let judge = |status: &str| format!("expect_status({status}, {}, {breach});", wanted.name);
        match call {
            Call::Enqueue(enqueue) => self.enqueue_and(enqueue, judge),
            Call::Direct(direct) => self.direct(direct, judge),
            _ => unreachable!("no other call has a function"),
        }
    }

    fn expect(&mut self, rule: &Rule) -> String {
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
            Rule::Refused(ref enqueue) => {
                let call = Call::Enqueue(enqueue.clone());
                return self.expect_status(&call, &constant!(CL_INVALID_OPERATION), "an access that a flag forbids");
            }
            Rule::Gives { ref call, ref status, ref when } => return self.expect_status(call, status, when),
            Rule::Answers(ref query) => return self.query(query),
            Rule::Rising { ref numbers, ref breach } => {
                let pairs =
                    numbers.windows(2).map(|pair| format!("{} <= {}", self.number(&pair[0]), self.number(&pair[1])));
                return format!("expect({}, {});", Vec::from_iter(pairs).join(" && "), c_string(breach));
            }
            Rule::Differ { numbers: [ref first, ref second], ref breach } => {
                return format!("expect({} != {}, {});", self.number(first), self.number(second), c_string(breach));
            }
            Rule::Equal(Comparison { actual, expected, rows, row_bytes, tally, ref subject }) => {
                let [actual, expected] = [actual, expected].map(|it| format!("{}, {}", address(it.start), it.pitch));
                let (tally, subject) = (address(tally), c_string(subject));
                return format!("expect_equal({actual}, {expected}, {rows}, {row_bytes}, {tally}, {subject});");
            }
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
