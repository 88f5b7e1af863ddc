//! Built programs, kept while they are in use. None is kept on disk: the compiler is under test.

use super::api::up_to_nul;
use super::build::{Compiler, Handle};
use super::errors::OfFunction;
use super::saver::Saver;
use crate::plan::{KernelFacts, KernelSignature, Parameter, Program, ProgramRoute, Space};
use anyhow::{Context as _, Result, ensure};
use indexmap::IndexMap;
use opencl3::context::Context;
use opencl3::error_codes::{CL_INVALID_KERNEL_NAME, ClError};
use opencl3::kernel::*;
use opencl3::program::{CL_PROGRAM_BINARIES, CL_PROGRAM_KERNEL_NAMES, get_program_info};
use opencl3::types::cl_program;
use std::collections::HashMap;
use std::ffi::CString;
use std::time::Instant;

/// More than all variants and math modes of one point need, and few enough to keep a worker's memory flat.
const KEPT_PROGRAMS: usize = 128;

struct Built {
    program: Handle,
    seconds: f64,
    signatures: HashMap<String, KernelSignature>,
}

pub struct Programs {
    /// The most recently used program is the last.
    kept: IndexMap<Program, Built>,
    saver: Saver,
}

impl Programs {
    pub fn new(saver: Saver) -> Self {
        Programs { kept: IndexMap::new(), saver }
    }

    pub fn has(&self, program: &Program) -> bool {
        self.kept.contains_key(program)
    }

    /// It stays valid until many other programs have been used.
    pub fn handle(&mut self, context: &Context, program: &Program) -> Result<cl_program> {
        Ok(self.built(context, program)?.program.0)
    }

    pub fn binary(&mut self, context: &Context, program: &Program) -> Result<Vec<u8>> {
        let built = compiler(context).build(program)?;
        let binaries =
            get_program_info(built.0, CL_PROGRAM_BINARIES).map_err(ClError).of_function("clGetProgramInfo")?;
        let binary = binaries.to_vec_vec_uchar().pop().unwrap_or_default();
        ensure!(!binary.is_empty(), "the driver gives no binary for {}", program.file);
        Ok(binary)
    }

    pub fn signature(&mut self, context: &Context, program: &Program, name: &str) -> Result<KernelSignature> {
        let built = self.built(context, program)?;
        if let Some(known) = built.signatures.get(name) {
            return Ok(known.clone());
        }
        let kernel = kernel_named(built.program.0, name, &program.file)?;
        let device = context.default_device();
        let facts = KernelFacts {
            max_work_group: kernel.get_work_group_size(device)?,
            preferred_multiple: kernel.get_work_group_size_multiple(device).unwrap_or(1).max(1),
            local_bytes: kernel.get_local_mem_size(device)?,
        };
        let parameters = (0..kernel.num_args()?).map(|index| describe_parameter(&kernel, index).ok()).collect();
        let signature = KernelSignature { name: name.into(), facts, parameters, build_seconds: built.seconds };
        built.signatures.insert(name.into(), signature.clone());
        Ok(signature)
    }

    fn built(&mut self, context: &Context, program: &Program) -> Result<&mut Built> {
        let (key, built) = match self.kept.shift_remove_entry(program) {
            Some(known) => known,
            None => (program.clone(), self.build(context, program)?),
        };
        if self.kept.len() >= KEPT_PROGRAMS {
            self.kept.shift_remove_index(0);
        }
        Ok(self.kept.entry(key).or_insert(built))
    }

    fn build(&mut self, context: &Context, wanted: &Program) -> Result<Built> {
        let started = Instant::now();
        let program = match wanted.route {
            ProgramRoute::Binary => compiler(context).load(wanted, &self.saver.binary(wanted)?)?,
            _ => compiler(context).build(wanted)?,
        };
        Ok(Built { program, seconds: started.elapsed().as_secs_f64(), signatures: HashMap::new() })
    }
}

fn compiler(context: &Context) -> Compiler {
    Compiler { context: context.get(), device: context.default_device() }
}

fn kernel_named(program: cl_program, name: &str, file: &str) -> Result<Kernel> {
    let made = create_kernel(program, &CString::new(name)?);
    if made == Err(CL_INVALID_KERNEL_NAME) {
        let names =
            get_program_info(program, CL_PROGRAM_KERNEL_NAMES).map(String::from).map(up_to_nul).unwrap_or_default();
        let is_listed = names.split(';').any(|own| own == name);
        ensure!(is_listed, "{file}: {}", crate::names::unknown("kernel", name, names.split(';')));
    }
    made.map(Kernel::new)
        .map_err(ClError)
        .of_function("clCreateKernel")
        .with_context(|| format!("making the kernel `{name}`"))
}

fn describe_parameter(kernel: &Kernel, index: u32) -> Result<Parameter> {
    let space = match kernel.get_arg_address_qualifier(index)? {
        CL_KERNEL_ARG_ADDRESS_PRIVATE => Space::Private,
        CL_KERNEL_ARG_ADDRESS_LOCAL => Space::Local,
        _ => Space::Global,
    };
    Ok(Parameter {
        name: kernel.get_arg_name(index).map(up_to_nul)?,
        cl_type: kernel.get_arg_type_name(index).map(up_to_nul)?,
        space,
    })
}
