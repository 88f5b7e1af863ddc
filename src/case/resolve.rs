//! From what a case says to a point, or to the first mistake in it.

use super::check::is_valid_need;
use super::command::ReferenceCommand;
use super::input::{FileCache, Source};
use super::judge::KnownAnswers;
use super::kernel::{UserKernel, VisibleNames};
use super::spec::{CaseSpec, InputSpec};
use super::{Judge, Point, outputs};
use crate::folder::Folder;
use crate::names::unknown;
use crate::pixels::Geometry;
use crate::plan::Math;
use crate::problem::{Problem, require};
use crate::record::PointId;
use crate::registry::Registry;
use crate::task::{Definition, Request, Task};
use indexmap::IndexMap;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// The variant of a user's kernel, and the `op` of a case that names none.
pub const CUSTOM: &str = "custom";
const MOST_VARIANTS: usize = 64;

/// What resolving a point needs from outside its case.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub folder: &'a Folder,
    /// The folder that the case file is in.
    pub base: &'a Path,
    pub files: &'a mut FileCache,
}

impl Point {
    pub fn resolve(id: PointId, spec: &CaseSpec, context: &mut Context) -> Result<Self, Problem> {
        let definition = find_operation(spec, context.registry)?;
        match definition {
            Some(definition) => check_operation(spec, definition)?,
            None => check_one_judge(spec)?,
        }
        check_skips(spec)?;

        let sources = inputs(spec, context)?;
        let expect = known_answers(spec, context)?;
        let geometries: IndexMap<String, Geometry> =
            sources.iter().map(|(name, source)| (name.clone(), source.geometry)).collect();

        let given = Value::from(spec.params.clone());
        let mut request = Request { params: &given, inputs: &geometries, resolved: given.clone() };
        let task = definition.map(|definition| (definition.prepare)(&mut request)).transpose()?;
        let params = request.resolved;

        let shapes = outputs::shapes(spec, task.as_deref(), &expect, &geometries)?;
        let layouts = outputs::layouts(spec, &shapes, &geometries)?;
        let kernel = match &spec.kernel {
            Some(kernel) => {
                let visible_names = VisibleNames { params: &params, inputs: &geometries, outputs: &layouts };
                Some(UserKernel::resolve(kernel, context, visible_names).map_err(|problem| problem.under("kernel"))?)
            }
            None => None,
        };

        let point = Point {
            id,
            op: definition.map_or(CUSTOM, |definition| definition.name),
            starts_as: outputs::starts(spec, &shapes, &geometries)?,
            tolerances: outputs::tolerances(spec, &shapes)?,
            maths: math_modes(spec)?,
            variants: variants(spec, definition.zip(task.as_deref()))?,
            used_names: used_names(spec, definition, kernel.as_ref()),
            judge: judge(spec, task, expect, context)?,
            host: spec.host,
            needs: spec.needs.clone(),
            skip: spec.skip.clone(),
            ignore_values: spec.ignore_values.clone(),
            constant_output: spec.constant_output,
            folder: context.folder.clone(),
            base: context.base.into(),
            outputs: layouts,
            params,
            sources,
            geometries,
            kernel,
        };
        check_kernel(&point)?;
        Ok(point)
    }
}

/// The case has been seen to name only one.
fn judge(
    spec: &CaseSpec,
    task: Option<Box<dyn Task>>,
    answers: KnownAnswers,
    context: &mut Context,
) -> Result<Judge, Problem> {
    Ok(if let Some(task) = task {
        Judge::Op { task, answers }
    } else if let Some(reference) = &spec.reference {
        Judge::Command(ReferenceCommand::resolve(reference, context).map_err(|problem| problem.under("reference"))?)
    } else if let Some(selector) = &spec.agree_with {
        Judge::Device(selector.clone())
    } else if spec.expect.is_snapshot() {
        Judge::Snapshot
    } else {
        Judge::Answers(answers)
    })
}

pub fn find_operation(spec: &CaseSpec, registry: &Registry) -> Result<Option<Definition>, Problem> {
    spec.op.as_ref().map(|op| registry.find(op)).transpose().map_err(|why| Problem::at("op", why))
}

fn check_one_judge(spec: &CaseSpec) -> Result<(), Problem> {
    require!(spec.kernel.is_some(), "", "a case needs an `op`, a `kernel`, or both");
    let has_expect = spec.expect.is_snapshot() || spec.expect.answers().next().is_some();
    let judges = [has_expect, spec.reference.is_some(), spec.agree_with.is_some()];
    require!(
        judges.into_iter().filter(|is_given| *is_given).count() == 1,
        "",
        "a kernel with no `op` is judged by exactly one of `expect`, `reference` and `agree_with`"
    );
    Ok(())
}

/// Makes sure that the operation is the only judge, and has the inputs that it needs.
fn check_operation(spec: &CaseSpec, definition: Definition) -> Result<(), Problem> {
    let name = definition.name;
    require!(spec.agree_with.is_none(), "agree_with", "a case is judged by its `op` or by `agree_with`, not by both");
    require!(spec.reference.is_none(), "reference", "a case is judged by its `op` or by a `reference`, not by both");
    require!(!spec.expect.is_snapshot(), "expect", "a case is judged by its `op` or by a snapshot, not by both");
    // A user's kernel may take more than the operation does.
    if spec.kernel.is_none() {
        require!(!definition.variants.is_empty(), "op", "`{name}` has no kernel of its own: add a `kernel`");
        for input in spec.inputs.keys() {
            let is_known = input_names(definition).any(|known| known == input);
            require!(is_known, format!("inputs.{input}"), "{}", unknown("input", input, input_names(definition)));
        }
    }
    for input in definition.inputs {
        require!(spec.inputs.contains_key(*input), "inputs", "{name} needs the input `{input}`");
    }
    Ok(())
}

pub fn input_names<'a>(definition: Definition) -> impl Iterator<Item = &'a str> {
    definition.inputs.iter().chain(definition.optional_inputs).copied()
}

fn check_skips(spec: &CaseSpec) -> Result<(), Problem> {
    require!(
        spec.ignore_values.is_none() || spec.expect.is_snapshot(),
        "ignore_values",
        "`ignore_values` goes with `expect: snapshot`"
    );
    for (index, need) in spec.needs.iter().enumerate() {
        require!(
            is_valid_need(need),
            format!("needs.{index}"),
            "`{need}` is neither an extension, such as cl_khr_fp16, nor a version of OpenCL C, such as CL2.0, nor \
             constant_bytes=N or platform=NAME"
        );
    }
    Ok(())
}

fn source(section: &str, name: &str, image: &InputSpec, context: &mut Context) -> Result<Source, Problem> {
    Source::resolve(image, context).map_err(|problem| problem.under(name).under(section))
}

fn inputs(spec: &CaseSpec, context: &mut Context) -> Result<IndexMap<String, Source>, Problem> {
    let mut sources = IndexMap::new();
    for (name, input) in &spec.inputs {
        require!(input.tolerance.is_none(), format!("inputs.{name}.tolerance"), "an input has no tolerance");
        sources.insert(name.clone(), source("inputs", name, input, context)?);
    }
    sources.sort_keys();
    Ok(sources)
}

fn known_answers(spec: &CaseSpec, context: &mut Context) -> Result<KnownAnswers, Problem> {
    let mut answers = IndexMap::new();
    for (name, answer) in spec.expect.answers() {
        answers.insert(name.clone(), (source("expect", name, answer, context)?, answer.tolerance.unwrap_or_default()));
    }
    Ok(answers)
}

/// Makes sure that all which a user's kernel writes can be judged, and that its launches are defined.
fn check_kernel(point: &Point) -> Result<(), Problem> {
    let Some(kernel) = &point.kernel else { return Ok(()) };
    if point.traits().needs_taps {
        require!(
            kernel.written_outputs().all(|name| point.tolerances.contains_key(name)),
            "kernel",
            "no bound can be derived for a whole chain of your own: state a `tolerance`"
        );
    }
    if !point.judge.is_op() {
        for name in point.outputs.keys() {
            let is_given = kernel.written_outputs().any(|written| written == name);
            require!(is_given, "kernel.launches", "no launch is given the output `{name}`");
        }
    }
    if point.skip.is_none() {
        kernel.check_no_image_twice().map_err(|problem| problem.under("kernel"))?;
    }
    Ok(())
}

fn used_names(spec: &CaseSpec, definition: Option<Definition>, kernel: Option<&UserKernel>) -> BTreeSet<String> {
    let mut names = kernel.map(|kernel| kernel.used_names.clone()).unwrap_or_default();
    if let Some(definition) = definition {
        // An operation refuses a parameter that it does not know.
        names.extend(spec.params.keys().cloned());
        names.extend(input_names(definition).map(String::from));
    }
    for output in spec.outputs.values() {
        names.extend(output.like.clone());
        names.extend(output.starts_as.clone());
    }
    names
}

fn is_unique<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
}

fn math_modes(spec: &CaseSpec) -> Result<Vec<Math>, Problem> {
    let Some(modes) = &spec.math else {
        return Ok(vec![if spec.kernel.is_some() { Math::Default } else { Math::Strict }]);
    };
    require!(
        !modes.is_empty() && is_unique(modes),
        "math",
        "`math` must list each mode at most once, and at least one"
    );
    Ok(modes.clone())
}

fn variants(spec: &CaseSpec, operation: Option<(Definition, &dyn Task)>) -> Result<Vec<String>, Problem> {
    let named: Option<Vec<String>> =
        spec.variants.as_ref().map(|names| names.iter().map(|name| name.to_lowercase()).collect());
    let (Some((definition, task)), None) = (operation, &spec.kernel) else {
        let is_custom = named.is_none_or(|names| names == [CUSTOM]);
        require!(is_custom, "variants", "a case with a `kernel` has only the variant `custom`");
        return Ok(vec![CUSTOM.into()]);
    };
    let mut names = named.unwrap_or_else(|| definition.variants.iter().map(|name| name.to_string()).collect());
    let is_valid_list = names.len() <= MOST_VARIANTS && is_unique(&names);
    require!(is_valid_list, "variants", "`variants` must list each variant at most once");
    for (index, name) in names.iter().enumerate() {
        let known = definition.variants.iter().chain(definition.forced_variants).copied();
        require!(definition.has_variant(name), format!("variants.{index}"), "{}", unknown("variant", name, known));
    }
    names.retain(|name| task.applies(name));
    Ok(names)
}
