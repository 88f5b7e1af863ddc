//! Short ways to write direct calls, and to work in further contexts.

use super::Ending;
use super::model::Kernel;
use super::writer::Writer;
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Sampler, Skip, source};

/// The size of a handle, an address and a `size_t`.
pub const WORD: usize = size_of::<usize>();

pub fn direct(function: &str, operands: Vec<Operand>) -> Call {
    Call::Direct(Direct { function: function.into(), operands, makes: None })
}

/// The two operands that give a wait list.
pub fn wait_list(events: &[EventId]) -> Vec<Operand> {
    let list = Operand::List(events.iter().map(|&event| Handle::Event(event).into()).collect());
    operands![events.len(), if events.is_empty() { Operand::Null } else { list }]
}

pub fn context_properties() -> Operand {
    Operand::List(operands![constant!(CL_CONTEXT_PLATFORM), Handle::Platform, 0])
}

/// Direct calls.
impl Writer<'_> {
    pub fn has_version(&self, version: [u32; 2]) -> bool {
        let digits = self.device.opencl_version.chars().filter_map(|character| character.to_digit(10));
        Vec::from_iter(digits.take(2))[..] >= version[..]
    }

    pub fn needs_version(&self, version @ [major, minor]: [u32; 2]) -> Ending {
        needs(self.has_version(version), &format!("OpenCL {major}.{minor}"))
    }

    pub fn direct(&mut self, function: &str, operands: Vec<Operand>) {
        self.call(direct(function, operands));
    }

    /// Calls a function whose last operand, left out here, is its status. Returns the id of what it makes.
    pub fn make(&mut self, kind: fn(usize) -> Handle, function: &str, mut operands: Vec<Operand>) -> usize {
        operands.push(Operand::Status);
        self.make_without_status(kind, function, operands)
    }

    pub fn make_without_status(&mut self, kind: fn(usize) -> Handle, function: &str, operands: Vec<Operand>) -> usize {
        let id = self.new_id();
        self.call(Call::Direct(Direct { function: function.into(), operands, makes: Some(kind(id)) }));
        id
    }

    /// Calls a `clEnqueue` function with the operands between its queue and its wait list, and returns its event.
    pub fn enqueue_directly(&mut self, waits: &[EventId], function: &str, own: Vec<Operand>) -> EventId {
        let event = self.new_id();
        let out = Operand::Out(vec![Handle::Event(event)]);
        self.direct(function, [operands![Handle::Queue(self.queue)], own, wait_list(waits), vec![out]].concat());
        event
    }

    /// Tells the model what the direct calls before this do.
    pub fn as_if(&mut self, write: impl FnOnce(&mut Self)) {
        let calls = self.apart(write);
        self.call(Call::AsIf(calls));
    }

    /// The same for a command.
    pub fn as_if_enqueued(&mut self, waits: &[EventId], command: Command, event: EventId) {
        let enqueue =
            Enqueue { queue: self.queue, command, is_blocking: false, waits: waits.into(), event: Some(event) };
        self.call(Call::AsIf(vec![Call::Enqueue(enqueue)]));
    }

    pub fn repeat(&mut self, times: usize, write: impl FnOnce(&mut Self)) {
        let calls = self.apart(write);
        self.call(Call::Repeat { times, calls });
    }

    pub fn expect_error(&mut self, status: Constant, when: &str, call: Call) {
        self.expect(Rule::Gives { call: Box::new(call), status, when: when.into() });
    }

    pub fn expect_rising(&mut self, numbers: Vec<Operand>, breach: &str) {
        self.expect(Rule::Rising { numbers, breach: breach.into() });
    }

    /// Returns the callback, and the two operands that register it.
    pub fn callback(&mut self, routine: Routine, status: i32, action: Option<Action>) -> (CallbackId, Vec<Operand>) {
        let id = self.new_id();
        (id, operands![routine, Operand::Callback { id, action, status }])
    }

    pub fn retain(&mut self, handle: Handle) {
        self.direct(&format!("clRetain{}", handle.class()), operands![handle]);
    }

    /// Undoes a [`Self::retain`].
    pub fn release_once(&mut self, handle: Handle) {
        self.direct(&format!("clRelease{}", handle.class()), operands![handle]);
    }

    pub fn release(&mut self, handle: Handle) {
        self.call(Call::Release(handle));
    }

    pub fn finish_queue(&mut self) {
        self.call(Call::Finish(self.queue));
    }
}

/// Contexts, and the programs, kernels and samplers in them.
impl Writer<'_> {
    pub fn new_context(&mut self) -> Handle {
        let devices = Operand::List(operands![MAIN_DEVICE]);
        let operands = operands![context_properties(), 1, devices, Operand::Null, Operand::Null];
        Handle::Context(self.make(Handle::Context, "clCreateContext", operands))
    }

    pub fn use_context(&mut self, context: Handle) {
        if std::mem::replace(&mut self.context, context) != context {
            self.call(Call::UseContext(context));
        }
    }

    pub fn unbuilt_program(&mut self, source: &str) -> Handle {
        let operands = operands![self.context, 1, Operand::List(operands![source]), Operand::Null];
        Handle::Program(self.make(Handle::Program, "clCreateProgramWithSource", operands))
    }

    /// With those that the device needs.
    pub fn options(&self, options: &str) -> String {
        format!("{options}{}", self.device.handling().build_options).trim().into()
    }

    pub fn build(&mut self, program: Handle, options: &str) {
        let options = self.options(options);
        self.direct("clBuildProgram", operands![program, 0, Operand::Null, &*options, Operand::Null, Operand::Null]);
    }

    /// Builds a file of kernels/ in the present context.
    pub fn own_program(&mut self, file: &str, options: &str) -> Result<Handle, Skip> {
        needs(!self.device.lacks_compiler, "compiler")?;
        let program = self.unbuilt_program(&source::builtin(file));
        self.build(program, options);
        Ok(program)
    }

    /// As [`Self::kernel`], from a program that the block has built itself.
    pub fn kernel_from(&mut self, program: Handle, model: Kernel, launch: Launch) -> KernelId {
        let kernel = self.make(Handle::Kernel, "clCreateKernel", operands![program, model.name()]);
        self.set_up(kernel, model, launch);
        kernel
    }

    /// Makes a kernel object of a direct call ready for this launch.
    pub fn set_up(&mut self, kernel: KernelId, model: Kernel, launch: Launch) {
        self.describe_kernel(kernel, model, launch.clone());
        for (index, arg) in launch.args.into_iter().enumerate() {
            self.set_argument(kernel, index, arg);
        }
    }

    /// For a kernel object that has its arguments already.
    pub fn describe_kernel(&mut self, kernel: KernelId, model: Kernel, launch: Launch) {
        self.call(Call::SetRange { kernel, range: LaunchRange::of(&launch) });
        self.model_kernel(kernel, model);
        self.call(Call::AsIf(vec![Call::Prepare { kernel, launch }]));
    }

    pub fn set_argument(&mut self, kernel: KernelId, index: usize, arg: Arg) {
        self.call(Call::SetArgument { kernel, index, arg });
    }

    /// It has no normalised coordinates and the nearest filter, and clamps to the edge or to the border.
    pub fn new_sampler(&mut self, sampler: Sampler) -> Handle {
        let is_border = sampler.addressing == crate::plan::Addressing::Clamp;
        let addressing = if is_border { constant!(CL_ADDRESS_CLAMP) } else { constant!(CL_ADDRESS_CLAMP_TO_EDGE) };
        let operands = operands![self.context, constant!(CL_FALSE), addressing, constant!(CL_FILTER_NEAREST)];
        Handle::Sampler(self.make(Handle::Sampler, "clCreateSampler", operands))
    }

    pub fn set_sampler(&mut self, kernel: KernelId, index: usize, object: Handle, sampler: Sampler) {
        self.direct("clSetKernelArg", operands![Handle::Kernel(kernel), index, WORD, Operand::List(operands![object])]);
        self.as_if(|writer| writer.set_argument(kernel, index, Arg::Sampler(sampler)));
    }
}

pub fn needs(is_there: bool, what: &str) -> Ending {
    if is_there { Ok(()) } else { Err(Skip::optional(format!("the device has no {what}"))) }
}
