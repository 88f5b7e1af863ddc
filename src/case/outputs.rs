//! A point's outputs: their shapes, layouts, first contents and tolerances.

use super::Tolerance;
use super::input::{Source, layout};
use super::spec::{CaseSpec, OutputSpec};
use crate::names::unknown;
use crate::pixels::{Geometry, Layout, Shape};
use crate::problem::{Problem, require};
use crate::task::Task;
use indexmap::IndexMap;

type Shapes = IndexMap<String, Shape>;
type Geometries = IndexMap<String, Geometry>;

/// The operation gives the shapes if there is one, or else the known answers, or else the case's `outputs`.
pub fn shapes(
    spec: &CaseSpec,
    task: Option<&dyn Task>,
    answers: &IndexMap<String, (Source, Tolerance)>,
    inputs: &Geometries,
) -> Result<Shapes, Problem> {
    let answered: Shapes = answers.iter().map(|(name, (source, _))| (name.clone(), source.geometry.shape())).collect();
    let shapes: Shapes = match task {
        Some(task) => task.outputs().into_iter().map(|(name, shape)| (name.into(), shape)).collect(),
        None if answered.is_empty() => return declared_shapes(spec, inputs),
        None => answered.clone(),
    };
    for (name, given) in &answered {
        let path = format!("expect.{name}");
        let Some(shape) = shapes.get(name) else {
            return Err(Problem::at(&path, unknown("output", name, shapes.keys().map(String::as_str))));
        };
        require!(given == shape, path, "the output `{name}` is {shape}, but its known answer is {given}");
    }
    for (name, output) in &spec.outputs {
        let path = format!("outputs.{name}");
        if !shapes.contains_key(name) {
            require!(!inputs.contains_key(name), path, "`{name}` is an input, not an output");
            let images = shapes.keys().chain(inputs.keys()).map(String::as_str);
            return Err(Problem::at(&path, unknown("image", name, images)));
        }
        require!(
            !output.declares_shape(),
            path,
            "an output's size and type are stated only with a snapshot, a `reference` or `agree_with`"
        );
    }
    Ok(shapes)
}

fn declared_shapes(spec: &CaseSpec, inputs: &Geometries) -> Result<Shapes, Problem> {
    require!(
        !spec.outputs.is_empty(),
        "outputs",
        "list the `outputs` to compare, each with `like: INPUT` or a `size` and `depth`"
    );
    let mut shapes = Shapes::new();
    for (name, output) in &spec.outputs {
        let shape = declared_shape(name, output, inputs).map_err(|problem| problem.under(name).under("outputs"))?;
        shapes.insert(name.clone(), shape);
    }
    Ok(shapes)
}

fn declared_shape(name: &str, output: &OutputSpec, inputs: &Geometries) -> Result<Shape, Problem> {
    let model = match (&output.like, &output.starts_as) {
        (Some(like), _) => Some(input_shape(like, inputs).map_err(|problem| problem.under("like"))?),
        (None, Some(start)) => Some(input_shape(start, inputs).map_err(|problem| problem.under("starts_as"))?),
        (None, None) => None,
    };
    let size = output.size.or(model.map(|model| [model.width, model.height]));
    let depth = output.depth.or(model.map(|model| model.depth));
    let channels = output.channels.or(model.map(|model| model.channels)).unwrap_or(1);
    match (size, depth) {
        (Some([width, height]), Some(depth)) => Ok(Shape::new(width, height, channels, depth)),
        _ => Err(Problem::at("", format!("the output `{name}` needs `like: INPUT`, or a `size` and `depth`"))),
    }
}

fn input_shape(name: &str, inputs: &Geometries) -> Result<Shape, Problem> {
    match inputs.get(name) {
        Some(input) => Ok(input.shape()),
        None => Err(Problem::at("", unknown("input", name, inputs.keys().map(String::as_str)))),
    }
}

pub fn layouts(spec: &CaseSpec, shapes: &Shapes, inputs: &Geometries) -> Result<IndexMap<String, Layout>, Problem> {
    let mut layouts = IndexMap::new();
    for (name, shape) in shapes {
        require!(
            !inputs.contains_key(name),
            format!("inputs.{name}"),
            "`{name}` is the name of an output. For work in place, give the input another name, and the output \
             `starts_as` that name"
        );
        let path = format!("outputs.{name}");
        let output = spec.outputs.get(name).cloned().unwrap_or_default();
        let shape = shape.checked().map_err(|why| Problem::at(&path, format!("the output `{name}`: {why}")))?;
        let layout = layout(shape, output.offset, output.pitch).map_err(|problem| problem.under(&path))?;
        layouts.insert(name.clone(), layout);
    }
    Ok(layouts)
}

/// For each output with `starts_as`, the input that it names.
pub fn starts(spec: &CaseSpec, shapes: &Shapes, inputs: &Geometries) -> Result<IndexMap<String, String>, Problem> {
    let mut starts = IndexMap::new();
    for (name, output) in &spec.outputs {
        let Some(input) = &output.starts_as else { continue };
        let path = format!("outputs.{name}.starts_as");
        require!(spec.kernel.is_some(), path, "`starts_as` goes with a `kernel` of your own");
        let own = shapes[name];
        let given = input_shape(input, inputs).map_err(|problem| problem.under(&path))?;
        require!(
            own.bytes() == given.bytes(),
            path,
            "`{name}` is {own}, so it cannot start as `{input}`, which is {given}: they must have as many bytes"
        );
        starts.insert(name.clone(), input.clone());
    }
    Ok(starts)
}

/// An output's own tolerance comes first, then that of its known answer, and then the case's.
pub fn tolerances(spec: &CaseSpec, shapes: &Shapes) -> Result<IndexMap<String, Tolerance>, Problem> {
    let mut tolerances = IndexMap::new();
    for (name, shape) in shapes {
        let mut tolerance = spec.outputs.get(name).and_then(|output| output.tolerance);
        // With an operation, known answers judge the reference and not the device.
        if spec.op.is_none() {
            let answer = spec.expect.answers().find(|(answered, _)| *answered == name);
            tolerance = tolerance.or(answer.and_then(|(_, answer)| answer.tolerance));
        }
        tolerance = tolerance.or(spec.tolerance);
        // The user's own answers bind in every math mode, where an operation's bound would not.
        if spec.op.is_none() && spec.agree_with.is_none() {
            tolerance = tolerance.or(Some(Tolerance::default()));
        }
        if let Some(tolerance) = tolerance {
            require!(
                tolerance.channels().is_none_or(|listed| listed == shape.channels),
                format!("outputs.{name}.tolerance"),
                "a list in a tolerance has one number for each channel, and `{name}` is {shape}"
            );
            tolerances.insert(name.clone(), tolerance);
        }
    }
    Ok(tolerances)
}
