//! A user's own kernel: from its description to a plan.

mod arguments;
mod binding;
mod expression;
mod resolve;
mod signature;
mod spec;
mod value;

pub use resolve::VisibleNames;
pub use signature::mismatch;
pub use spec::KernelSpec;

use crate::digest::Digest;
use crate::lexer;
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, Launch, MemoryId, Module, Skip, Step};
use crate::problem::{Problem, require};
use binding::{Binding, Form};
use std::collections::BTreeSet;
use std::sync::Arc;

const ROUNDED_DIVIDE_SQRT: &str = "-cl-fp32-correctly-rounded-divide-sqrt";

/// With every expression evaluated. The memory ids in its launches index `bindings` until a plan is made.
pub struct UserKernel {
    file: String,
    /// With its includes in place. For a module it is an outline, which no driver gets.
    pub source: Arc<str>,
    pub module: Option<Module>,
    pub options: String,
    bindings: Vec<Binding>,
    launches: Vec<Launch>,
    /// Whether an argument holds a `double`.
    takes_double: bool,
    /// The parameters and images that its expressions and arguments name.
    pub(super) used_names: BTreeSet<String>,
}

impl UserKernel {
    pub fn written_outputs(&self) -> impl Iterator<Item = &String> {
        self.bindings.iter().filter(|binding| matches!(binding.form, Form::Output(_))).map(|binding| &binding.name)
    }

    /// The kernel functions that are launched.
    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.launches.iter().map(|launch| launch.kernel.as_str())
    }

    /// Whether an expression or an argument names this parameter or image.
    pub fn uses(&self, name: &str) -> bool {
        self.used_names.contains(name)
    }

    /// Whether a sampler could filter something that the kernel reads.
    pub fn reads_images(&self) -> bool {
        self.bindings.iter().any(|binding| match binding.form {
            Form::Input(Some(texture)) | Form::ScratchImage(texture) => !texture.format.1.is_integer(),
            _ => false,
        })
    }

    /// OpenCL leaves undefined what a launch gives that reads an image object through one argument and writes it
    /// through another. Inputs are only read, so they may repeat.
    pub(super) fn check_no_image_twice(&self) -> Result<(), Problem> {
        for (number, launch) in self.launches.iter().enumerate() {
            for (index, arg) in launch.args.iter().enumerate() {
                let Arg::Memory(id) = arg else { continue };
                let Binding { name, form } = &self.bindings[*id];
                let is_written_image = matches!(form, Form::Output(Some(_)) | Form::ScratchImage(_));
                require!(
                    !is_written_image || !launch.args[..index].contains(arg),
                    format!("launches.{number}.args.{index}"),
                    "`{}` is given the image object `{name}` twice. OpenCL leaves it undefined what a launch gives \
                     that reads and writes one image: write to a second image",
                    launch.kernel
                );
            }
        }
        Ok(())
    }

    pub fn plan(&self, builder: &mut Builder) -> Result<(), Skip> {
        self.check_types(builder)?;
        if self.options.contains(ROUNDED_DIVIDE_SQRT) && !builder.device.rounded_divide_sqrt {
            return Err(Skip::optional(format!("the device does not offer {ROUNDED_DIVIDE_SQRT}")));
        }
        let program = match &self.module {
            Some(module) => builder.module_program(&self.file, Some(module.clone()), &self.options),
            None => builder.user_program(&self.file, self.source.clone(), &with_arg_info(&self.options, &self.source)),
        };
        let memory: Vec<MemoryId> = self.bindings.iter().map(|binding| binding.allocate(builder)).collect();
        for launch in &self.launches {
            check_launch(launch, builder)?;
            let mut launch = Launch { program, ..launch.clone() };
            for arg in &mut launch.args {
                if let Arg::Memory(id) | Arg::Part { memory: id, .. } = arg {
                    *id = memory[*id];
                }
            }
            builder.step(Step::Launch(launch));
        }
        if self.may_use_local_memory() {
            builder.poison_local_memory();
        }
        Ok(())
    }

    fn check_types(&self, builder: &Builder) -> Result<(), Skip> {
        let mut depths: Vec<Depth> = builder.inputs.values().map(|input| input.shape().depth).collect();
        depths.extend(builder.outputs.values().map(|output| output.shape.depth));
        if self.takes_double {
            depths.push(Depth::F64);
        }
        builder.needs_fp64_for(&depths)?;
        if (depths.contains(&Depth::I64) || depths.contains(&Depth::U64)) && !builder.device.has_int64() {
            return Err(Skip::optional("the device has no 64-bit integers"));
        }
        Ok(())
    }

    fn may_use_local_memory(&self) -> bool {
        let mut tokens = lexer::tokens(&self.source).chain(lexer::tokens(&self.options));
        tokens.any(|token| ["local", "__local"].contains(&token.text))
    }

    /// Covers the source, the options, and which functions are launched at what sizes. Snapshots store it.
    pub fn code_digest(&self) -> String {
        let mut digest = Digest::default();
        digest.add(&*self.source).add(&self.options);
        for Launch { kernel, global, local, offset, .. } in &self.launches {
            digest.add(serde_json::json!([kernel, global, local, offset]).to_string());
        }
        digest.hex()
    }

    /// Covers what the launches are given, but for the contents of inputs. Snapshots store it.
    pub fn value_digest(&self) -> String {
        let mut digest = Digest::default();
        for arg in self.launches.iter().flat_map(|launch| &launch.args) {
            match arg {
                Arg::Memory(id) => self.bindings[*id].add_to(&mut digest),
                Arg::Part { memory, offset, bytes } => {
                    self.bindings[*memory].add_to(digest.add(format!("{offset}+{bytes}")));
                }
                Arg::Value { bytes, .. } => _ = digest.add(bytes),
                Arg::Sampler(it) => _ = digest.add(format!("{} {} {}", it.normalized, it.addressing, it.filter)),
                // How much room a kernel works in is no part of the question that it answers.
                Arg::Local(_) => _ = digest.add("local"),
                Arg::Shared(_) => unreachable!("only calls have shared pointers"),
                Arg::Null => _ = digest.add("null"),
            }
        }
        digest.hex()
    }

    /// Covers everything about the arguments. It may differ between releases.
    pub(super) fn argument_digest(&self) -> String {
        Digest::default().add(format!("{:?} {:?}", self.bindings, self.launches)).hex()
    }
}

fn check_launch(launch: &Launch, builder: &Builder) -> Result<(), Skip> {
    let device = builder.device;
    let mut sides = launch.global.iter().zip(launch.local.iter().flatten());
    if sides.any(|(items, group)| items % group != 0) && !device.non_uniform_groups {
        return Err(Skip::optional("the device needs a global size that is a multiple of the work-group's"));
    }
    // A pointer into shared virtual memory may start anywhere.
    let alignment = if builder.plan.host.memory.sharing().is_some() { 1 } else { device.base_alignment.max(1) };
    for arg in &launch.args {
        match arg {
            Arg::Value { cl_type, .. } if cl_type.starts_with("half") && !device.has_extension("cl_khr_fp16") => {
                return Err(Skip::lacking("cl_khr_fp16"));
            }
            Arg::Part { offset, .. } if offset % alignment != 0 => {
                let reason =
                    format!("a sub-buffer starts at byte {offset}; the device needs a multiple of {alignment}");
                return Err(Skip::shortfall(reason));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The option lets a case's arguments be checked against the kernel's. But NVIDIA's driver then refuses a program that
/// has a kernel with no parameters, although the user's own build works.
fn with_arg_info(options: &str, source: &str) -> String {
    let tokens: Vec<&str> = lexer::tokens(source).map(|token| token.text).collect();
    let takes_nothing = |start: &[&str]| matches!(start, ["void", _, "(", ")", _] | ["void", _, "(", "void", ")"]);
    if tokens.windows(5).any(takes_nothing) { options.into() } else { format!("{options} -cl-kernel-arg-info") }
}

#[test]
fn a_program_with_a_kernel_that_takes_nothing_gets_only_the_users_options() {
    for (source, options) in [
        ("kernel void k(global int *p) { f(); }", "-w -cl-kernel-arg-info"),
        ("kernel void k(int n) {} // void idle() {}", "-w -cl-kernel-arg-info"),
        ("kernel void k(int n) {} kernel void idle() {}", "-w"),
        ("__kernel void idle( void ) {}", "-w"),
    ] {
        assert_eq!(with_arg_info("-w", source), options, "{source}");
    }
}
