//! The operation `generated`: a program as a reference and a plan.

use super::evaluate::Solved;
use super::generate::Outline;
use super::print::KERNEL;
use super::tree::{self, Argument, ImageType, Numeric, Parameter, Program, Sampling, Scalar, Space, Type};
use crate::digest::Digest;
use crate::pixels::{Image, Layout, Shape};
use crate::plan::*;
use crate::problem::require;
use crate::task::{Expected, Images, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

pub const NAME: &str = "generated";
/// The newest generator. A change to what any seed gives needs a new one.
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    version: u32,
    seed: u64,
    /// The loosest math mode under which the program's result is certain.
    written_for: Math,
}

/// The program is made only when it is needed, so listing thousands costs little.
struct Seeded {
    seed: u64,
    outline: Outline,
    solved: OnceLock<Solved>,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { version, seed, written_for } = request.params()?;
    require!(version == VERSION, "params.version", "this clconform has only version {VERSION} of the generator");
    Ok(Box::new(Seeded { seed, outline: Outline::new(seed, written_for), solved: OnceLock::new() }))
}

impl Seeded {
    fn solved(&self) -> &Solved {
        self.solved.get_or_init(|| self.outline.generate())
    }
}

impl Task for Seeded {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        self.outline.outputs.iter().map(|output| (output.name, row_of(output.element, output.length))).collect()
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        self.solved().reference(inputs, trace);
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        if !builder.facts.is_for_survey {
            return self.solved().plan(variant, builder);
        }
        // A survey only counts builds, so any source of its own will do.
        let program = builder.user_program(FILE, self.seed.to_string().into(), "");
        builder.launch(program, KERNEL, &[1], &[1], Vec::new());
        Ok(())
    }

    fn starts(&self) -> Images {
        self.solved().starts()
    }

    fn own_digest(&self) -> Option<String> {
        self.solved().own_digest()
    }

    fn traits(&self) -> Traits {
        exact()
    }
}

const FILE: &str = "generated.cl";

/// Floats keep to values on which nothing that the math mode allows makes a difference.
fn exact() -> Traits {
    Traits { integer_only: true, ..Traits::default() }
}

fn row_of(element: Numeric, length: usize) -> Shape {
    Shape::new(length, 1, element.lanes, element.scalar.depth())
}

impl Program {
    pub(super) fn name_of(&self, parameter: &Parameter) -> &'static str {
        self.variables[parameter.variable].name
    }

    pub(super) fn memory_of(&self, parameter: &Parameter) -> Option<&tree::Variable> {
        parameter.memory.map(|memory| &self.variables[memory])
    }

    /// A buffer as one row of its numbers, or of its bytes if it holds structs or vectors of three.
    pub(super) fn shape_of(&self, parameter: &Parameter) -> Shape {
        match self.memory_of(parameter).map(|memory| &memory.ty) {
            Some(array @ Type::Array(element, length)) => match element.as_numeric() {
                Some(number) if number.lanes != 3 => row_of(number, *length),
                _ => row_of(Scalar::Uchar.times(1), array.bytes()),
            },
            _ => unreachable!("only a buffer or an image has a shape"),
        }
    }

    /// Those that `device` needs for it, beside those of the math mode.
    pub(super) fn options_on(&self, device: &DeviceInfo, is_for_a_simulator: bool) -> String {
        let needs = self.needs();
        let version = match device.compiles([2, 0]) {
            true if needs.sub_groups || needs.work_group_functions => Some("-cl-std=CL2.0"),
            false if needs.sub_groups && device.compiles([3, 0]) => Some("-cl-std=CL3.0"),
            _ => None,
        };
        let untracked = (is_for_a_simulator && self.moves_undefined_bits()).then_some(Handling::UNTRACKED);
        Vec::from_iter(self.options.iter().copied().chain(version).chain(untracked)).join(" ")
    }

    fn check_device(&self, device: &DeviceInfo) -> Result<(), Skip> {
        let needs = self.needs();
        let capabilities = [
            (true, device.compiles([1, 2]), "OpenCL C 1.2"),
            (needs.long, device.has_int64(), "64-bit integers"),
            (needs.half, device.has_extension("cl_khr_fp16"), "cl_khr_fp16"),
            (needs.double, device.fp64, "fp64"),
            (needs.sub_groups, device.has_sub_groups(), "cl_khr_subgroups"),
            (needs.work_group_functions, device.compiles([2, 0]), "OpenCL C 2.0"),
            (needs.rounded_quotients, device.rounded_divide_sqrt, "correctly rounded divide and sqrt"),
            (needs.floats, !device.rounds_to_zero, "rounding to nearest"),
            (needs.half, !device.half_rounds_to_zero, "rounding to nearest for half"),
            (needs.floats && self.has_special_floats, !device.lacks_inf_and_nan, "Inf and NaN"),
        ];
        match capabilities.into_iter().find(|(is_needed, is_there, _)| *is_needed && !is_there) {
            Some((_, _, capability)) => Err(Skip::lacking(capability)),
            None => Ok(()),
        }
    }

    /// OpenCL promises no group larger than one item, and the embedded profile only 1 KiB of some memories.
    fn check_limits(&self, builder: &Builder) -> Result<(), Skip> {
        let (device, shape) = (builder.device, self.launch.group_shape());
        let has_long_side = shape.iter().zip(&device.max_work_items).any(|(side, limit)| side > limit);
        if has_long_side || self.launch.group_items() > builder.group_limit(KERNEL) {
            return Err(Skip::optional(format!("the device cannot run this program in work-groups of {shape:?}")));
        }
        let passed = self.parameters.iter().map(|parameter| parameter.memory.unwrap_or(parameter.variable));
        let used = Vec::from_iter(passed.chain(self.locals.iter().copied()).map(|id| &self.variables[id]));
        let limits = [
            (Space::Local, device.local_bytes),
            (Space::Constant, device.max_constant_bytes),
            (Space::Private, device.max_argument_bytes as u64 / 2),
        ];
        for (space, limit) in limits.into_iter().filter(|_| device.embedded) {
            let bytes: usize = used.iter().filter(|used| used.space == space).map(|used| used.ty.bytes()).sum();
            if bytes as u64 > limit {
                return Err(Skip::optional(format!("the device has no room for {bytes} bytes of {space} data")));
            }
        }
        Ok(())
    }

    fn argument(&self, parameter: &Parameter, builder: &mut Builder) -> Arg {
        let (name, ty) = (self.name_of(parameter), &self.variables[parameter.variable].ty);
        let role = match &parameter.argument {
            Argument::Sampler(sampling) => return Arg::Sampler(sampler(*sampling)),
            Argument::Local => return Arg::Local(self.memory_of(parameter).map_or(0, |memory| memory.ty.bytes())),
            Argument::Value(bytes) => {
                let cl_type = if let Type::Record(record) = ty { record.name.into() } else { value_type(ty) };
                return Arg::Value { cl_type, bytes: bytes.clone() };
            }
            Argument::Input(bytes) => Role::Constant(bytes.clone()),
            Argument::Output(_) => Role::Stage { layout: Layout::tight(self.shape_of(parameter)), written: None },
        };
        let is_output = matches!(role, Role::Stage { .. });
        let memory = match ty {
            Type::Image(image) => builder.any_texture(name, role, texture(*image)),
            _ => builder.buffer(name, role, self.shape_of(parameter).bytes()),
        };
        if is_output {
            builder.plan.starts_as.insert(memory, name.into());
        }
        Arg::Memory(memory)
    }
}

fn value_type(ty: &Type) -> String {
    ty.as_numeric().map(Numeric::name).unwrap_or_default()
}

pub(super) fn sampler(sampling: Sampling) -> Sampler {
    let addressing = match sampling {
        Sampling::None => Addressing::None,
        Sampling::ClampToEdge => Addressing::ClampToEdge,
        Sampling::Clamp => Addressing::Clamp,
        Sampling::Repeat => Addressing::Repeat,
        Sampling::MirroredRepeat => Addressing::MirroredRepeat,
    };
    Sampler { normalized: sampling.is_normalized(), addressing, filter: Filter::Nearest }
}

pub(super) fn texture(image: ImageType) -> Texture {
    let channel = match image.stored {
        Scalar::Uchar => ChannelType::Uint8,
        Scalar::Short => ChannelType::Int16,
        Scalar::Int => ChannelType::Int32,
        Scalar::Uint => ChannelType::Uint32,
        Scalar::Half => ChannelType::Half,
        _ => ChannelType::Float,
    };
    let [width, height, layers] = image.size;
    let kind = if image.is_3d() { TextureKind::Image3d } else { TextureKind::Image2d };
    let access = if image.is_written { ImageAccess::WriteOnly } else { ImageAccess::ReadOnly };
    Texture { format: Format(ChannelOrder::Rgba, channel), width, height, layers, kind, access }
}

/// The sign of a zero is not judged.
fn with_either_zero(image: Image) -> Expected {
    let shape = image.shape();
    let other = |index| if image.number(index) == 0.0 { shape.depth.encode(-0.0) } else { image.bits(index) };
    Expected { also: shape.depth.is_float().then(|| Image::from_bits(shape, other)), ..image.into() }
}

impl Task for Solved {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        let program = &self.program;
        program.outputs().map(|output| (program.name_of(output), program.shape_of(output))).collect()
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        for ((name, shape), bytes) in self.outputs().into_iter().zip(&self.outputs) {
            trace.output(name, with_either_zero(Image::from_bytes(shape, bytes)));
        }
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let program = &self.program;
        if builder.math > program.math {
            return Err(Skip::not_applicable(format!("the program is written for {} math", program.math)));
        }
        program.check_device(builder.device)?;
        program.check_limits(builder)?;
        let options = program.options_on(builder.device, builder.device.handling().reports_findings);
        let id = builder.user_program(FILE, program.source().into(), &options);
        let args = program.parameters.iter().map(|parameter| program.argument(parameter, builder)).collect();
        let launch = &program.launch;
        let sides = |sides: [usize; 3]| sides[..launch.dimensions].to_vec();
        builder.step(Step::Launch(Launch {
            program: id,
            kernel: KERNEL.into(),
            global: sides(launch.global()),
            local: launch.local.map(sides),
            offset: (launch.offset != [0; 3]).then(|| sides(launch.offset)),
            args,
        }));
        Ok(())
    }

    fn starts(&self) -> Images {
        let program = &self.program;
        let start_of = |parameter: &Parameter| match &parameter.argument {
            Argument::Output(bytes) => {
                Some((program.name_of(parameter).into(), Image::from_bytes(program.shape_of(parameter), bytes)))
            }
            _ => None,
        };
        program.parameters.iter().filter_map(start_of).collect()
    }

    fn own_digest(&self) -> Option<String> {
        let (program, mut digest) = (&self.program, Digest::default());
        let tree::Launch { groups, local, offset, .. } = program.launch;
        digest.add(program.source()).add(program.options.join(" ")).add(format!("{groups:?} {local:?} {offset:?}"));
        for parameter in &program.parameters {
            match &parameter.argument {
                Argument::Value(bytes) | Argument::Input(bytes) | Argument::Output(bytes) => digest.add(bytes),
                Argument::Sampler(sampling) => digest.add(<&str>::from(sampling)),
                Argument::Local => digest.add(""),
            };
        }
        Some(digest.hex())
    }

    fn traits(&self) -> Traits {
        exact()
    }
}
