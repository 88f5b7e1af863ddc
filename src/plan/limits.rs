//! Ends a plan, and turns what the device lacks into a reasoned skip.

use super::calls::Call;
use super::handling::is_before_1_2;
use super::{
    Arg, Builder, Host, Launch, Memory, Plan, Program, ProgramRoute, Queueing, Skip, Step, TextureKind, Transfer,
};

impl Builder<'_> {
    pub fn finish(mut self) -> Result<Plan, Skip> {
        if self.device.lacks_compiler && !self.plan.programs.is_empty() {
            return Err(Skip::optional("the device has no compiler"));
        }
        if !self.device.little_endian {
            return Err(Skip::shortfall("the device is big-endian"));
        }
        self.check_version()?;
        self.check_host()?;
        self.check_sharing()?;
        for program in &self.plan.programs {
            self.check_module(program)?;
        }
        for call in &self.plan.calls {
            self.check_call(call)?;
        }
        for memory in &self.plan.memory {
            self.check_memory(memory)?;
        }
        let mut excess_group = None;
        for launch in self.plan.launches() {
            excess_group = self.check_work_group(launch)?.or(excess_group);
            self.check_local_memory(launch)?;
        }
        self.plan.excess_group = excess_group;
        self.check_total_memory()?;
        Ok(self.plan)
    }

    /// Only plain plans on buffers do without the calls that OpenCL 1.2 added.
    fn check_version(&self) -> Result<(), Skip> {
        let Plan { host, calls, memory, .. } = &self.plan;
        let has_images = memory.iter().any(|memory| memory.texture.is_some());
        let is_plain = *host == Host::default() && calls.is_empty() && !has_images;
        if !is_plain && is_before_1_2(&self.device.opencl_version) {
            return Err(Skip::shortfall("the check makes calls of OpenCL 1.2, and the device has an older version"));
        }
        Ok(())
    }

    fn check_host(&self) -> Result<(), Skip> {
        let Plan { host, programs, calls, .. } = &self.plan;
        if !calls.is_empty() && (Host { program: host.program, ..Host::default() }) != *host {
            return Err(Skip::not_applicable("a block of commands makes its own memory, transfers and queues"));
        }
        if self.device.lacks_linker && programs.iter().any(|program| program.route == ProgramRoute::CompileAndLink) {
            return Err(Skip::optional("the device has no linker"));
        }
        let is_out_of_order = |call: &Call| matches!(call, Call::CreateQueue { out_of_order: true, .. });
        if !self.device.out_of_order_queues && (host.queue == Queueing::OutOfOrder || calls.iter().any(is_out_of_order))
        {
            return Err(Skip::optional("the device has no out-of-order queues"));
        }
        if host.queue == Queueing::Threads && !self.device.handling().takes_threads {
            return Err(Skip::shortfall("a simulator cannot be called from several threads"));
        }
        Ok(())
    }

    fn check_sharing(&self) -> Result<(), Skip> {
        let Plan { host, steps, .. } = &self.plan;
        let Some(sharing) = host.memory.sharing() else { return Ok(()) };
        if host.transfer != Transfer::default() {
            return Err(Skip::not_applicable("the host reads and writes shared virtual memory with no transfer"));
        }
        if steps.iter().any(|step| matches!(step, Step::Copy { .. })) {
            return Err(Skip::not_applicable("no command copies between an image and shared virtual memory"));
        }
        self.device.needs_sharing(sharing)
    }

    fn check_module(&self, program: &Program) -> Result<(), Skip> {
        match &program.module {
            Some(module) => module.check(self.device),
            None if program.route == ProgramRoute::Spirv => {
                Err(Skip::not_applicable(format!("{} has not been compiled to SPIR-V", program.file)))
            }
            None => Ok(()),
        }
    }

    fn check_call(&self, call: &Call) -> Result<(), Skip> {
        match call {
            // It has a limit of its own, which the writer of the call keeps to.
            Call::CreateImage { image, .. } if image.buffer.is_some() && image.texture.kind == TextureKind::Image1d => {
                self.device.needs_format_of(image.texture)
            }
            Call::CreateImage { image, .. } => self.check_texture("image", image.texture),
            Call::CreateUserEvent(_) if !self.device.handling().holds_commands_back => {
                Err(Skip::shortfall("a simulator cannot hold a command back"))
            }
            _ => Ok(()),
        }
    }

    fn check_memory(&self, memory: &Memory) -> Result<(), Skip> {
        let Memory { name, bytes, .. } = memory;
        if let Some(texture) = memory.texture {
            self.check_texture(name, texture)?;
        }
        let limit = self.device.max_allocation;
        if memory.guarded_bytes() as u64 > limit {
            return Err(Skip::shortfall(format!("`{name}` needs {bytes} bytes; the device allocates at most {limit}")));
        }
        Ok(())
    }

    /// Gives the reason for a skip if the group is too large by the driver's word, but is worth a try.
    fn check_work_group(&self, launch: &Launch) -> Result<Option<String>, Skip> {
        let Launch { kernel, local: Some(local), .. } = launch else { return Ok(None) };
        let limit = self.group_limit(kernel);
        let items: usize = local.iter().product();
        let has_long_side = local.iter().zip(&self.device.max_work_items).any(|(side, limit)| side > limit);
        if !has_long_side && items <= limit {
            return Ok(None);
        }
        let reason = format!("`{kernel}` needs work-groups of {local:?}; the limit is {limit} items");
        let fits_device = !has_long_side && items <= self.device.max_work_group;
        if fits_device && (self.plan.tries_any_group || self.device.handling().understates_group_limits) {
            return Ok(Some(reason));
        }
        Err(Skip::shortfall(reason))
    }

    fn check_local_memory(&self, Launch { kernel, args, .. }: &Launch) -> Result<(), Skip> {
        let mut needed = self.facts.of(kernel).map_or(0, |facts| facts.local_bytes);
        for arg in args {
            if let Arg::Local(bytes) = arg {
                needed += *bytes as u64;
            }
        }
        let limit = self.device.local_bytes;
        if needed > limit {
            return Err(Skip::shortfall(format!(
                "`{kernel}` needs {needed} bytes of local memory; the device has {limit}"
            )));
        }
        Ok(())
    }

    fn check_total_memory(&self) -> Result<(), Skip> {
        let needed: u64 = self.plan.memory.iter().map(|memory| memory.guarded_bytes() as u64).sum();
        let limit = self.device.global_bytes;
        if needed > limit {
            return Err(Skip::shortfall(format!("the check needs {needed} bytes; the device has {limit}")));
        }
        Ok(())
    }
}
