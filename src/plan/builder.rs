//! Writes a plan for one device.

use super::*;
use crate::pixels::{Border, Depth, Geometry, Shape};
use indexmap::IndexMap;
use std::sync::Arc;

/// `-D` options from `NAME = value` pairs. Names get the prefix `CLC_`, so that no driver's macro clashes.
macro_rules! defines {
    ($($name:ident = $value:expr),* $(,)?) => {
        <[String]>::concat(&[$(format!(" -D CLC_{}={}", stringify!($name), $value)),*])
    };
}
pub(crate) use defines;

/// An image in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub memory: MemoryId,
    pub geometry: Geometry,
}

impl Surface {
    pub fn shape(self) -> Shape {
        self.geometry.shape()
    }

    pub fn size(self) -> [usize; 2] {
        [self.geometry.roi.width, self.geometry.roi.height]
    }

    pub fn is_aligned(self, bytes: usize) -> bool {
        self.geometry.region().is_aligned(bytes)
    }

    /// The left, top, right and bottom of what may be read, relative to the region.
    pub fn domain(self, isolated: bool) -> [i32; 4] {
        let Geometry { parent, roi } = self.geometry;
        let domain = if isolated { roi } else { parent.shape.whole() };
        let (left, top) = (domain.x as i32 - roi.x as i32, domain.y as i32 - roi.y as i32);
        [left, top, left + domain.width as i32, top + domain.height as i32]
    }

    /// The arguments that `CLC_SOURCE` of kernels/common.h declares.
    pub fn extended(self, isolated: bool, border: Border) -> Vec<Arg> {
        args![self, self.domain(isolated), border as i32]
    }
}

/// The arguments that `CLC_INPUT` and `CLC_OUTPUT` of kernels/common.h declare.
impl IntoArgs for Surface {
    fn push_to(self, args: &mut Vec<Arg>) {
        let Layout { offset, pitch, .. } = self.geometry.region();
        args.extend(args![Arg::Memory(self.memory), offset, pitch]);
    }
}

pub struct Builder<'a> {
    pub device: &'a DeviceInfo,
    pub math: Math,
    pub inputs: &'a IndexMap<String, Geometry>,
    pub outputs: &'a IndexMap<String, Layout>,
    pub facts: &'a Facts,
    pub plan: Plan,
}

impl Builder<'_> {
    pub fn input(&mut self, name: &str) -> Surface {
        let geometry = self.inputs[name];
        let role = Role::Input { layout: geometry.parent, cropped: false };
        Surface { memory: self.buffer(name, role, geometry.parent.buffer_bytes()), geometry }
    }

    /// An output, laid out as the case asks.
    pub fn output(&mut self, name: &str) -> Surface {
        self.surface(name, Role::Stage { layout: self.outputs[name], written: None }, self.outputs[name])
    }

    /// A stage of the reference that is no output, but shows where a chain first went wrong.
    pub fn tap(&mut self, name: &str, shape: Shape) -> Surface {
        self.surface(name, Role::Stage { layout: Layout::tight(shape), written: None }, Layout::tight(shape))
    }

    fn surface(&mut self, name: &str, role: Role, parent: Layout) -> Surface {
        let geometry = Geometry { parent, roi: parent.shape.whole() };
        Surface { memory: self.buffer(name, role, parent.buffer_bytes()), geometry }
    }

    pub fn scratch(&mut self, name: &str, bytes: usize) -> MemoryId {
        self.buffer(name, Role::Scratch, bytes)
    }

    pub fn constant<T: bytemuck::Pod>(&mut self, name: &str, values: &[T]) -> Arg {
        Arg::Memory(self.buffer(name, Role::Constant(bytemuck::cast_slice(values).into()), size_of_val(values)))
    }

    pub fn buffer(&mut self, name: &str, role: Role, bytes: usize) -> MemoryId {
        // Wide enough for a few stray rows.
        let reach = match role {
            Role::Input { layout, .. } | Role::Stage { layout, .. } => (4 * layout.pitch).clamp(4096, 1 << 20),
            _ => 4096,
        };
        let guard = if self.device.handling().guard_bands {
            // The C reproducer has the same bands, and may run on a device that needs more alignment than this one.
            reach.next_multiple_of(self.device.base_alignment.max(1024))
        } else {
            0
        };
        self.plan.memory.push(Memory { name: name.into(), role, bytes, guard, texture: None });
        self.plan.memory.len() - 1
    }

    pub fn needs_fp64_for(&self, depths: &[Depth]) -> Result<(), Skip> {
        match depths.contains(&Depth::F64) && !self.device.fp64 {
            true => Err(Skip::lacking("fp64")),
            false => Ok(()),
        }
    }

    /// A built-in kernel file, named relative to `kernels/`.
    pub fn program(&mut self, file: &str, defines: &str) -> ProgramId {
        if self.plan.host.program == ProgramRoute::Spirv {
            let module = Module::of_builtin(file, defines, self.device.address_bits);
            return self.module_program(&format!("{file}{defines}"), module, "");
        }
        if self.math == Math::Default {
            return self.user_program(file, source::builtin(file), defines.trim_start());
        }
        let version = if self.device.compiles([1, 2]) { "CL1.2" } else { "CL1.1" };
        let program = self.user_program(file, source::builtin(file), &format!("-cl-std={version}{defines}"));
        self.plan.suite_programs.insert(program);
        program
    }

    /// A built-in kernel file that needs OpenCL C 2.0 or later, and these of its features.
    pub fn newer_program(&mut self, file: &str, defines: &str, features: &[&str]) -> Result<ProgramId, Skip> {
        let [major, minor] = self.device.newer_c().ok_or(Skip::optional("the device has no OpenCL C 2.0 or 3.0"))?;
        features.iter().try_for_each(|feature| self.device.needs_c_feature(feature))?;
        Ok(self.user_program(file, source::builtin(file), &format!("-cl-std=CL{major}.{minor}{defines}")))
    }

    /// A program from SPIR-V. Without a module, the plan ends in a skip.
    pub fn module_program(&mut self, file: &str, module: Option<Module>, options: &str) -> ProgramId {
        let program = self.in_math_mode(file, "".into(), options);
        self.add_program(Program { source: "".into(), module, ..program })
    }

    pub fn user_program(&mut self, file: &str, source: Arc<str>, options: &str) -> ProgramId {
        let program = self.in_math_mode(file, source, options);
        self.add_program(program)
    }

    fn in_math_mode(&self, file: &str, source: Arc<str>, options: &str) -> Program {
        let (source, math_option) = match self.math {
            Math::Strict => (
                format!("#pragma OPENCL FP_CONTRACT OFF\n{source}").into(),
                if self.device.rounded_divide_sqrt { " -cl-fp32-correctly-rounded-divide-sqrt" } else { "" },
            ),
            Math::Default => (source, ""),
            Math::Relaxed => (source, " -cl-fast-relaxed-math"),
        };
        let device_options = self.device.handling().build_options;
        let options = format!("{options}{math_option}{device_options}");
        let route = self.plan.host.program;
        Program { file: file.into(), source, options, route, ..Program::default() }
    }

    /// Adds a program as it is, whatever the math mode, unless the plan has it already.
    pub fn add_program(&mut self, program: Program) -> ProgramId {
        self.plan.programs.iter().position(|known| *known == program).unwrap_or_else(|| {
            self.plan.programs.push(program);
            self.plan.programs.len() - 1
        })
    }

    /// The largest work-group of `kernel`: the device's limit until the kernel is built, and then its own.
    pub fn group_limit(&self, kernel: &str) -> usize {
        self.facts.of(kernel).map_or(usize::MAX, |facts| facts.max_work_group).min(self.device.max_work_group)
    }

    /// The longest work-group of one row.
    pub fn row_limit(&self, kernel: &str) -> usize {
        self.group_limit(kernel).min(self.device.max_work_items[0])
    }

    /// Launches at least `items` work items, in groups of exactly `local`.
    pub fn launch(&mut self, program: ProgramId, kernel: &str, items: &[usize], local: &[usize], args: Vec<Arg>) {
        let global = items.iter().zip(local).map(|(items, local)| items.next_multiple_of(*local)).collect();
        self.plan.steps.push(Step::Launch(Launch {
            program,
            kernel: kernel.into(),
            global,
            local: Some(local.into()),
            args,
            ..Launch::default()
        }));
    }

    /// Launches a kernel that works in groups of any shape, in the largest one up to `wanted` that is allowed.
    pub fn launch_near(
        &mut self,
        program: ProgramId,
        kernel: &str,
        items: [usize; 2],
        wanted: [usize; 2],
        args: Vec<Arg>,
    ) {
        let width = wanted[0].min(self.row_limit(kernel)).max(1);
        let height = wanted[1].min(self.group_limit(kernel) / width).min(self.device.max_work_items[1]).max(1);
        self.launch(program, kernel, &items, &[width, height], args);
    }

    /// One group shape for all sizes, because some drivers compile a kernel anew for each.
    pub fn launch_grid(&mut self, program: ProgramId, kernel: &str, items: [usize; 2], args: Vec<Arg>) {
        self.launch_near(program, kernel, items, [16, 8], args);
    }

    pub fn step(&mut self, step: Step) {
        self.plan.steps.push(step);
    }
}
