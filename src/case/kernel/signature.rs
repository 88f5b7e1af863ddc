//! Compares a launch's arguments with what the built kernel declares, before a wrong one can crash it.

use super::value::BuiltInType;
use crate::plan::{Arg, KernelSignature, Launch, Parameter, Plan, Space};
use crate::problem::{Problem, require};

/// The path in the case, and the message, of the first argument that does not fit.
pub fn mismatch(plan: &Plan, signatures: &[KernelSignature]) -> Option<(String, String)> {
    for (index, launch) in plan.launches().enumerate() {
        let Some(signature) = signatures.iter().find(|signature| signature.name == launch.kernel) else { continue };
        if let Err(problem) = check_launch(plan, launch, &signature.parameters) {
            let problem = problem.under(&format!("kernel.launches.{index}.args"));
            return Some((problem.path.join("."), problem.message));
        }
    }
    None
}

fn check_launch(plan: &Plan, launch: &Launch, parameters: &[Option<Parameter>]) -> Result<(), Problem> {
    let Launch { kernel, args, .. } = launch;
    require!(
        parameters.len() == args.len(),
        "",
        "`{kernel}` takes {} arguments ({}), but the case gives {}",
        parameters.len(),
        Vec::from_iter(parameters.iter().flatten().map(|parameter| parameter.name.as_str())).join(", "),
        args.len()
    );
    for (index, (arg, parameter)) in args.iter().zip(parameters).enumerate() {
        let Some(parameter) = parameter else { continue };
        require!(
            fits(plan, arg, parameter),
            index.to_string(),
            "argument {} of `{kernel}` is `{} {}`, but the case gives {}",
            index + 1,
            parameter.cl_type,
            parameter.name,
            described(plan, arg)
        );
    }
    Ok(())
}

fn fits(plan: &Plan, arg: &Arg, parameter: &Parameter) -> bool {
    let declared = parameter.cl_type.as_str();
    let is_image = ["image1d_", "image2d_", "image3d_"].iter().any(|kind| declared.contains(kind));
    let is_sampler = declared == "sampler_t";
    let is_pointer = parameter.space == Space::Global && !is_image;
    match arg {
        Arg::Memory(id) => match plan.memory[*id].texture {
            Some(texture) => declared.replace("_depth", "").contains(&format!("image{}_t", texture.kind)),
            None => is_pointer,
        },
        Arg::Part { .. } | Arg::Shared(_) | Arg::Null => is_pointer,
        Arg::Local(_) => parameter.space == Space::Local,
        Arg::Sampler(_) => is_sampler,
        Arg::Value { cl_type, bytes } => {
            parameter.space == Space::Private && !is_image && !is_sampler && value_fits(cl_type, bytes.len(), declared)
        }
    }
}

/// The name of a typedef or a struct says nothing, so the driver is left to check its size.
fn value_fits(given: &str, bytes: usize, declared: &str) -> bool {
    let signless = |name: &str| name.trim_start_matches("unsigned ").trim_start_matches('u').to_string();
    match BuiltInType::parse(&signless(declared)) {
        None => true,
        Some(built_in) if given == "bytes" => built_in.bytes() == bytes,
        Some(_) => signless(declared) == signless(given),
    }
}

fn described(plan: &Plan, arg: &Arg) -> String {
    match arg {
        Arg::Memory(id) => match plan.memory[*id].texture {
            Some(texture) => format!("an image object of the kind {}", texture.kind),
            None => format!("the buffer `{}`", plan.memory[*id].name),
        },
        Arg::Part { .. } | Arg::Shared(_) => "a part of a buffer".into(),
        Arg::Null => "a null pointer".into(),
        Arg::Local(_) => "local memory".into(),
        Arg::Sampler(_) => "a sampler".into(),
        Arg::Value { cl_type, bytes } if cl_type == "bytes" => format!("a value of {} bytes", bytes.len()),
        Arg::Value { cl_type, .. } => format!("a value of type `{cl_type}`"),
    }
}
