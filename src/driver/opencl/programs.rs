//! Built programs, kept while they are in use. Every one is built from source: the compiler is under test.

use crate::plan::{self, KernelFacts, KernelSignature, Parameter, Space};
use anyhow::{Context as _, Result, ensure};
use indexmap::IndexMap;
use opencl3::context::Context;
use opencl3::kernel::*;
use opencl3::program::Program;
use std::collections::HashMap;
use std::time::Instant;

/// More than any one plan needs, and few enough to keep a worker's memory flat.
const KEPT_PROGRAMS: usize = 48;

#[derive(Debug, thiserror::Error)]
#[error("{file} does not build ({code}): {}", log.lines().find(|line| line.contains("error")).unwrap_or("see the log"))]
pub struct BuildFailure {
    file: String,
    code: String,
    pub log: String,
}

struct Built {
    program: Program,
    seconds: f64,
    signatures: HashMap<String, KernelSignature>,
}

/// The most recently used program is the last.
#[derive(Default)]
pub struct Programs(IndexMap<plan::Program, Built>);

impl Programs {
    /// A new kernel object, with no argument set.
    pub fn kernel(&mut self, context: &Context, program: &plan::Program, name: &str) -> Result<Kernel> {
        let built = &self.built(context, program)?.program;
        let names = || built.kernel_names().split(';');
        ensure!(names().any(|own| own == name), "{}: {}", program.file, crate::names::unknown("kernel", name, names()));
        Kernel::create(built, name).with_context(|| format!("clCreateKernel for `{name}`"))
    }

    pub fn signature(&mut self, context: &Context, program: &plan::Program, name: &str) -> Result<KernelSignature> {
        if let Some(known) = self.built(context, program)?.signatures.get(name) {
            return Ok(known.clone());
        }
        let (kernel, device) = (self.kernel(context, program, name)?, context.default_device());
        let facts = KernelFacts {
            max_work_group: kernel.get_work_group_size(device)?,
            preferred_multiple: kernel.get_work_group_size_multiple(device).unwrap_or(1).max(1),
            local_bytes: kernel.get_local_mem_size(device)?,
        };
        let parameters = (0..kernel.num_args()?).map(|index| describe_parameter(&kernel, index).ok()).collect();
        let built = self.built(context, program)?;
        let signature = KernelSignature { name: name.into(), facts, parameters, build_seconds: built.seconds };
        built.signatures.insert(name.into(), signature.clone());
        Ok(signature)
    }

    fn built(&mut self, context: &Context, program: &plan::Program) -> Result<&mut Built> {
        let (key, built) = match self.0.shift_remove_entry(program) {
            Some(known) => known,
            None => (program.clone(), build(context, program)?),
        };
        if self.0.len() >= KEPT_PROGRAMS {
            self.0.shift_remove_index(0);
        }
        Ok(self.0.entry(key).or_insert(built))
    }
}

fn build(context: &Context, wanted: &plan::Program) -> Result<Built> {
    let started = Instant::now();
    let mut program = Program::create_from_source(context, &wanted.source).context("clCreateProgramWithSource")?;
    if let Err(code) = program.build(context.devices(), &wanted.options) {
        let log = program.get_build_log(context.default_device()).unwrap_or_default().chars().take(16384).collect();
        return Err(BuildFailure { file: wanted.file.clone(), code: code.to_string(), log }.into());
    }
    Ok(Built { program, seconds: started.elapsed().as_secs_f64(), signatures: HashMap::new() })
}

fn describe_parameter(kernel: &Kernel, index: u32) -> Result<Parameter> {
    let space = match kernel.get_arg_address_qualifier(index)? {
        CL_KERNEL_ARG_ADDRESS_PRIVATE => Space::Private,
        CL_KERNEL_ARG_ADDRESS_LOCAL => Space::Local,
        _ => Space::Global,
    };
    Ok(Parameter { name: kernel.get_arg_name(index)?, cl_type: kernel.get_arg_type_name(index)?, space })
}
