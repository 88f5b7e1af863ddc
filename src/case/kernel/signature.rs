//! Compares a launch's arguments with what the built kernel declares, before a wrong one can crash it.

use super::value::split_type;
use crate::plan::{Arg, KernelSignature, Parameter, Plan, Space};

/// The path in the case, and the message, of the first argument that does not fit.
pub fn mismatch(plan: &Plan, signatures: &[KernelSignature]) -> Option<(String, String)> {
    plan.launches().enumerate().find_map(|(index, launch)| {
        let (path, kernel) = (format!("kernel.launches.{index}.args"), &launch.kernel);
        let parameters = &signatures.iter().find(|signature| signature.name == *kernel)?.parameters;
        if parameters.len() != launch.args.len() {
            let names: Vec<&str> = parameters.iter().flatten().map(|parameter| parameter.name.as_str()).collect();
            let (wanted, given) = (parameters.len(), launch.args.len());
            return Some((
                path,
                format!("`{kernel}` takes {wanted} arguments ({}), but the case gives {given}", names.join(", ")),
            ));
        }
        launch.args.iter().zip(parameters).enumerate().find_map(|(i, (arg, parameter))| {
            let parameter @ Parameter { name, cl_type, .. } = parameter.as_ref()?;
            let given = misfit(plan, arg, parameter)?;
            Some((
                format!("{path}.{i}"),
                format!("argument {} of `{kernel}` is `{cl_type} {name}`, but the case gives {given}", i + 1),
            ))
        })
    })
}

/// What `arg` is, if it does not fit. A typedef's name says nothing, so the driver is left to check its size.
fn misfit(plan: &Plan, arg: &Arg, Parameter { cl_type: declared, space, .. }: &Parameter) -> Option<String> {
    let (is_image, is_sampler) = (declared.contains("image2d_t"), declared == "sampler_t");
    let (fits, what) = match arg {
        Arg::Memory(id) if plan.memory[*id].texture.is_some() => (is_image, "an image object".into()),
        Arg::Memory(id) => (*space == Space::Global && !is_image, format!("the buffer `{}`", plan.memory[*id].name)),
        Arg::Part { .. } => (*space == Space::Global && !is_image, "a part of a buffer".into()),
        Arg::Null => (*space == Space::Global && !is_image, "a null pointer".into()),
        Arg::Local(_) => (*space == Space::Local, "local memory".into()),
        Arg::Sampler(_) => (is_sampler, "a sampler".into()),
        Arg::Value { cl_type, .. } => {
            let signless = |name: &str| name.trim_start_matches("unsigned ").trim_start_matches('u').to_string();
            let is_same = split_type(&signless(declared)).is_none() || signless(declared) == signless(cl_type);
            (*space == Space::Private && !is_image && !is_sampler && is_same, format!("a value of type `{cl_type}`"))
        }
    };
    (!fits).then_some(what)
}
