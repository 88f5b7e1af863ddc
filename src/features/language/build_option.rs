//! `build_option`: each standard option is accepted, does what it says, and loosens nothing else.
//! `option_refusal`: two of them make a call fail.

use super::table::{Table, Tables};
use crate::names::named_enum;
use crate::pixels::{Depth, Layout};
use crate::plan::calls::{Call, Command, Enqueue, HostCopy, MAIN_QUEUE, Place, Rule, constant};
use crate::plan::{Builder, DeviceInfo, Launch, Memory, Program, ProgramId, ProgramRoute, Role, Skip, args, source};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const FILE: &str = "blocks/build_options.cl";
const ITEMS: usize = 16;

named_enum! {
    enum BuildOption as "build option" {
        SinglePrecisionConstant = "-cl-single-precision-constant",
        DenormsAreZero = "-cl-denorms-are-zero",
        RoundedDivideSqrt = "-cl-fp32-correctly-rounded-divide-sqrt",
        OptDisable = "-cl-opt-disable",
        StrictAliasing = "-cl-strict-aliasing",
        UniformWorkGroupSize = "-cl-uniform-work-group-size",
        NoSubgroupIfp = "-cl-no-subgroup-ifp",
        MadEnable = "-cl-mad-enable",
        NoSignedZeros = "-cl-no-signed-zeros",
        UnsafeMath = "-cl-unsafe-math-optimizations",
        FiniteMathOnly = "-cl-finite-math-only",
        FastRelaxedMath = "-cl-fast-relaxed-math",
        NoWarnings = "-w",
        WarningsAreErrors = "-Werror",
        KernelArgInfo = "-cl-kernel-arg-info",
        Debug = "-g",
    }
}
use BuildOption::*;

impl BuildOption {
    fn is_for_linker_too(self) -> bool {
        matches!(self, DenormsAreZero | NoSignedZeros | UnsafeMath | FiniteMathOnly | FastRelaxedMath | NoSubgroupIfp)
    }

    fn check(self, device: &DeviceInfo) -> Result<(), Skip> {
        let is_offered = match self {
            RoundedDivideSqrt => device.rounded_divide_sqrt,
            // OpenCL 1.1 deprecated it.
            StrictAliasing => !device.has_opencl([1, 1]),
            KernelArgInfo => device.has_opencl([1, 2]),
            UniformWorkGroupSize | Debug => device.has_opencl([2, 0]),
            NoSubgroupIfp => device.has_opencl([2, 1]),
            _ => true,
        };
        if is_offered { Ok(()) } else { Err(Skip::optional(format!("the device does not offer {self}"))) }
    }
}

named_enum! {
    /// The call that gets the options.
    #[derive(Default)]
    enum Stage as "stage" {
        #[default]
        Build = "build",
        Link = "link",
        /// The link of a library, which the options must not change.
        Library = "library",
        /// The link of a library that was made with `-enable-link-options`.
        OpenLibrary = "open_library",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    options: Vec<BuildOption>,
    #[serde(default)]
    stage: Stage,
}

/// What holds with no options, unless the device or an option leaves it open. In the order of the kernel's rows.
struct Demand {
    name: &'static str,
    is_binding: fn(&Params, &DeviceInfo) -> bool,
}

const DEMANDS: [Demand; 8] = [
    Demand { name: "NaN and Inf are told from numbers", is_binding: has_inf_and_nan },
    Demand { name: "x * 0 and x - x are NaN for an infinite x", is_binding: has_inf_and_nan },
    Demand {
        name: "-0 + 0 is +0, and -3 * 0 is -0",
        is_binding: |params, device| params.keeps(&[NoSignedZeros]) && !device.embedded,
    },
    Demand {
        name: "a denormal is kept",
        is_binding: |params, device| params.keeps(&[DenormsAreZero]) && device.denormals,
    },
    Demand { name: "(1 + 2^25) - 2^25 is 0", is_binding: |params, _| params.keeps(&[]) },
    Demand { name: "sin(100) is within 4 ulp", is_binding: |params, _| params.keeps(&[]) },
    Demand {
        name: "a literal without a suffix is a double",
        is_binding: |params, device| device.fp64 && !params.compiles_with(SinglePrecisionConstant),
    },
    Demand {
        name: "a literal without a suffix is a float",
        is_binding: |params, _| params.compiles_with(SinglePrecisionConstant),
    },
];

fn has_inf_and_nan(params: &Params, device: &DeviceInfo) -> bool {
    params.keeps(&[FiniteMathOnly]) && !device.lacks_inf_and_nan
}

impl Params {
    /// Whether the kernel is free of these options, and of the two that leave all of its arithmetic open.
    fn keeps(&self, loosening: &[BuildOption]) -> bool {
        let loosens = |option| loosening.contains(option) || [UnsafeMath, FastRelaxedMath].contains(option);
        self.stage == Stage::Library || !self.options.iter().any(loosens)
    }

    fn compiles_with(&self, option: BuildOption) -> bool {
        self.stage == Stage::Build && self.options.contains(&option)
    }

    fn add_program(&self, builder: &mut Builder) -> Result<ProgramId, Skip> {
        self.options.iter().try_for_each(|option| option.check(builder.device))?;
        let options = Vec::from_iter(self.options.iter().map(|option| option.name())).join(" ");
        let links = match self.stage {
            Stage::Build => return Ok(add_program(builder, FILE, source::builtin(FILE).as_ref(), &options)),
            Stage::Link => vec![options],
            Stage::Library => vec!["-create-library".into(), options],
            Stage::OpenLibrary => vec!["-create-library -enable-link-options".into(), options],
        };
        let id = add_program(builder, FILE, source::builtin(FILE).as_ref(), "");
        builder.plan.programs[id].route = ProgramRoute::CompileAndLink;
        builder.plan.programs[id].links = links;
        Ok(id)
    }
}

/// With no options of a math mode.
fn add_program(builder: &mut Builder, file: &str, source: &str, options: &str) -> ProgramId {
    let options = format!("{options}{}", builder.device.handling().build_options);
    let route = builder.plan.host.program;
    builder.add_program(Program { file: file.into(), source: source.into(), options, route, ..Program::default() })
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    if let Some(option) = params.options.iter().find(|option| !option.is_for_linker_too()) {
        require!(params.stage == Stage::Build, "params.options", "{option} is no option of the linker");
    }
    let mut dst = Table::new("dst", ITEMS, Depth::U32);
    let mix = |item: usize| (0..5).fold(item as u32, |word, turn| (word ^ word >> 7).wrapping_mul(40503) ^ turn);
    dst.row("integer code with a call, a loop and an array", |item| mix(item).into());
    dst.row("an exchange through local memory", |item| mix(item ^ 1).into());
    dst.row("(x * 1.5 + 0.25) * 4, which is exact", |item| 6 * item as i128 + 1);
    dst.row("defined(__FAST_RELAXED_MATH__)", |_| params.compiles_with(FastRelaxedMath).into());
    DEMANDS.iter().for_each(|demand| dst.row(demand.name, |_| 1));
    Tables::task(vec![dst], move |builder, tables| {
        let program = params.add_program(builder)?;
        let is_binding = |(_, demand): &(usize, &Demand)| (demand.is_binding)(&params, builder.device);
        let binding: usize = DEMANDS.iter().enumerate().filter(is_binding).map(|(index, _)| 1 << index).sum();
        let floats = [f32::NAN, f32::INFINITY, -0.0, -3.0, f32::MIN_POSITIVE, 1.0, 33_554_432.0, 100.0];
        let floats = builder.constant("floats", &floats);
        let dst = tables[0].output(builder);
        super::needs_group(builder, "build_options", &[2])?;
        builder.launch(program, "build_options", &[ITEMS], &[2], args![floats, dst, binding]);
        Ok(())
    })
}

/// What must be refused is all that is judged. The host copies the output by itself.
pub fn prepare_refusal(request: &mut Request) -> Prepared {
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct RefusalParams {
        option: BuildOption,
        /// The option of another program that is built first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        after: Option<BuildOption>,
    }
    let RefusalParams { option, after } = request.params()?;
    let can_refuse = [WarningsAreErrors, UniformWorkGroupSize].contains(&option);
    require!(can_refuse, "params.option", "`option` must be {WarningsAreErrors} or {UniformWorkGroupSize}");
    require!(after.is_none() || option == WarningsAreErrors, "params.after", "`after` goes with {WarningsAreErrors}");
    let mut done = Table::new("done", 1, Depth::U8);
    done.row("the calls were made", |_| 1);
    Tables::task(vec![done], move |builder, tables| {
        builder.plan.calls =
            if option == WarningsAreErrors { refused_build(builder, after)? } else { refused_launch(builder)? };
        let stage = Role::Stage { layout: Layout::tight(tables[0].shape()), written: None };
        for (name, role) in [("one", Role::Constant(vec![1])), ("done", stage)] {
            builder.plan.memory.push(Memory { name: name.into(), role, bytes: 1, guard: 0, texture: None });
        }
        builder.plan.calls.push(Call::Copy(HostCopy { from: Place::start_of(0), to: Place::start_of(1), bytes: 1 }));
        Ok(())
    })
}

const IDLE_KERNEL: &str = "kernel void idle(void) {}\n";

/// C demands a diagnostic for a macro that is defined in two ways, and with `-Werror` any diagnostic is an error.
fn refused_build(builder: &mut Builder, after: Option<BuildOption>) -> Result<Vec<Call>, Skip> {
    // On some drivers the options of any earlier build still count.
    builder.plan.needs_fresh_worker = true;
    let mut calls = Vec::new();
    if let Some(earlier) = after {
        earlier.check(builder.device)?;
        calls.push(prepare_idle_kernel(builder, earlier.name()));
    }
    let source = format!("#define TWICE 1\n#define TWICE 2\n{IDLE_KERNEL}");
    let program = add_program(builder, "a program with a warning", &source, WarningsAreErrors.name());
    calls.push(Call::Expect(Rule::DoesNotBuild(program)));
    Ok(calls)
}

/// As kernel 0, for a launch whose last group is smaller.
fn prepare_idle_kernel(builder: &mut Builder, options: &str) -> Call {
    let program = add_program(builder, "an idle kernel", IDLE_KERNEL, options);
    let launch = Launch { program, kernel: "idle".into(), global: vec![3], local: Some(vec![2]), ..Launch::default() };
    Call::Prepare { kernel: 0, launch }
}

fn refused_launch(builder: &mut Builder) -> Result<Vec<Call>, Skip> {
    let [major, minor] = super::newer::non_uniform_c(builder.device)?;
    let prepare = prepare_idle_kernel(builder, &format!("-cl-std=CL{major}.{minor} {UniformWorkGroupSize}"));
    let enqueue =
        Enqueue { queue: MAIN_QUEUE, command: Command::Launch(0), is_blocking: false, waits: Vec::new(), event: None };
    let rule = Rule::Gives {
        call: Box::new(Call::Enqueue(enqueue)),
        status: constant!(CL_INVALID_WORK_GROUP_SIZE),
        when: format!("groups that are not uniform, after {UniformWorkGroupSize}"),
    };
    Ok(vec![prepare, Call::Expect(rule)])
}
