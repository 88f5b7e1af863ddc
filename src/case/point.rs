//! A point: one set of inputs and parameters, checked and ready to compute and plan.

use super::Tolerance;
use super::input::{FileCache, Source, layout};
use super::kernel::UserKernel;
use super::spec::{CaseSpec, OutputSpec};
use crate::digest::Digest;
use crate::folder::Folder;
use crate::names::unknown;
use crate::ops::{Allowance, Author, Definition, Images, Inputs, Registry, Request, Stage, Task, Trace, Traits};
use crate::pixels::{Geometry, Layout, Shape};
use crate::plan::{Builder, DeviceInfo, Facts, Host, Math, Plan, Skip};
use crate::problem::{Problem, require};
use indexmap::IndexMap;
use serde_json::Value;
use std::path::Path;

/// The variant of a user's kernel, and the `op` of a case that names none.
const CUSTOM: &str = "custom";

/// What resolving a point needs from outside its case.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub folder: &'a Folder,
    /// The folder that the case file is in.
    pub base: &'a Path,
    pub files: &'a mut FileCache,
}

pub struct Point {
    pub id: String,
    pub op: &'static str,
    pub task: Option<Box<dyn Task>>,
    /// With their defaults filled in.
    pub params: Value,
    pub sources: IndexMap<String, Source>,
    pub geometries: IndexMap<String, Geometry>,
    pub outputs: IndexMap<String, Layout>,
    /// For the outputs that have a stated one.
    pub tolerances: IndexMap<String, Tolerance>,
    pub expect: IndexMap<String, (Source, Tolerance)>,
    pub kernel: Option<UserKernel>,
    pub agree_with: Option<String>,
    pub variants: Vec<String>,
    pub maths: Vec<Math>,
    pub host: Host,
    pub constant_output: bool,
}

/// One point, variant and math mode.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub point: &'a Point,
    pub variant: &'a str,
    pub math: Math,
}

impl Point {
    pub fn resolve(id: String, spec: &CaseSpec, context: &mut Context) -> Result<Self, Problem> {
        let definition =
            spec.op.as_ref().map(|op| context.registry.find(op)).transpose().map_err(|why| Problem::at("op", why))?;
        check_judge(spec, definition)?;
        let mut load = |section: &str, name: &String, image| {
            Source::resolve(image, context.folder, context.base, context.files)
                .map_err(|p| p.under(name).under(section))
        };
        let (mut sources, mut expect) = (IndexMap::new(), IndexMap::new());
        for (name, input) in &spec.inputs {
            require!(input.tolerance.is_none(), format!("inputs.{name}.tolerance"), "an input has no tolerance");
            sources.insert(name.clone(), load("inputs", name, input)?);
        }
        for (name, answer) in &spec.expect {
            expect.insert(name.clone(), (load("expect", name, answer)?, answer.tolerance.unwrap_or_default()));
        }
        sources.sort_keys();
        let geometries: IndexMap<String, Geometry> =
            sources.iter().map(|(name, source)| (name.clone(), source.geometry)).collect();

        let given = Value::from(spec.params.clone());
        let mut request = Request { params: &given, inputs: &geometries, resolved: given.clone() };
        let task = definition.map(|definition| (definition.prepare)(&mut request)).transpose()?;
        let params = request.resolved;
        let shapes: IndexMap<String, Shape> = match &task {
            Some(task) => task.outputs().into_iter().map(|(name, shape)| (name.into(), shape)).collect(),
            None if expect.is_empty() => declared_shapes(spec, &geometries)?,
            None => expect.iter().map(|(name, (source, _))| (name.clone(), source.geometry.shape())).collect(),
        };
        let outputs = output_layouts(spec, &shapes, &geometries)?;
        for (name, (source, _)) in &expect {
            let (path, given) = (format!("expect.{name}"), source.geometry.shape());
            let shape = shapes
                .get(name)
                .ok_or_else(|| Problem::at(&path, unknown("output", name, shapes.keys().map(String::as_str))))?;
            require!(given == *shape, path, "the output `{name}` is {shape}, but its known answer is {given}");
        }
        let stated = |name: &String| {
            let of_answer = spec.expect.get(name).and_then(|answer| answer.tolerance).filter(|_| task.is_none());
            Some((
                name.clone(),
                spec.outputs.get(name).and_then(|output| output.tolerance).or(of_answer).or(spec.tolerance)?,
            ))
        };
        let tolerances: IndexMap<String, Tolerance> = shapes.keys().filter_map(stated).collect();

        let kernel =
            spec.kernel.as_ref().map(|kernel| UserKernel::resolve(kernel, context, &params, &geometries, &outputs));
        let kernel = kernel.transpose().map_err(|problem| problem.under("kernel"))?;
        if let Some(kernel) = &kernel {
            let unjudged = kernel.written_outputs().find(|name| !tolerances.contains_key(*name));
            let needs_taps = task.as_ref().is_some_and(|task| task.traits().needs_taps);
            require!(
                !needs_taps || unjudged.is_none(),
                "kernel",
                "no bound can be derived for a whole chain of your own: state a `tolerance`"
            );
            let unwritten =
                outputs.keys().find(|name| task.is_none() && !kernel.written_outputs().any(|own| own == *name));
            require!(
                unwritten.is_none(),
                "kernel.launches",
                "no launch is given the output `{}`",
                unwritten.map_or("", String::as_str)
            );
        }
        let maths = spec.math.clone().unwrap_or(vec![if kernel.is_some() { Math::Default } else { Math::Strict }]);
        require!(
            !maths.is_empty() && is_unique(&maths),
            "math",
            "`math` must list each mode at most once, and at least one"
        );
        let variants = variants(spec, definition, task.as_deref())?;
        let (op, agree_with, constant_output) =
            (definition.map_or(CUSTOM, |d| d.name), spec.agree_with.clone(), spec.constant_output);
        Ok(Point {
            id,
            op,
            task,
            params,
            sources,
            geometries,
            outputs,
            tolerances,
            expect,
            kernel,
            agree_with,
            variants,
            maths,
            host: spec.host,
            constant_output,
        })
    }

    pub fn checks(&self) -> impl Iterator<Item = Check<'_>> {
        self.variants
            .iter()
            .flat_map(move |variant| self.maths.iter().map(move |&math| Check { point: self, variant, math }))
    }

    pub fn traits(&self) -> Traits {
        self.task.as_ref().map(|task| task.traits()).unwrap_or_default()
    }

    pub fn load_inputs(&self) -> anyhow::Result<Inputs> {
        self.sources.iter().map(|(name, source)| Ok((name.clone(), source.load()?))).collect()
    }

    /// The reference's stages, in order. A point with no operation has none.
    pub fn trace(&self, inputs: &Inputs, allowance: Allowance, taps: Option<&Images>) -> Vec<Stage> {
        let mut trace = Trace { allowance, taps, stages: Vec::new() };
        self.task.iter().for_each(|task| task.reference(inputs, &mut trace));
        trace.stages
    }

    /// Covers all that decides the right outputs: operation, parameters, pixels and regions.
    pub fn input_digest(&self, inputs: &Inputs) -> String {
        let (mut digest, mut params) = (Digest::default(), self.params.clone());
        params.sort_all_objects();
        digest.add(self.op).add(params.to_string());
        for (name, input) in inputs {
            let roi = [input.roi.x, input.roi.y, input.roi.width, input.roi.height];
            digest.add(name).add(format!("{roi:?}")).add_image(&input.parent, self.traits().copies_bits);
        }
        digest.hex()
    }

    /// Covers everything that the case says about this point, however it is spelled.
    pub fn definition_digest(&self) -> String {
        let mut digest = Digest::default();
        digest.add(format!(
            "{:?}",
            (&self.id, &self.outputs, &self.tolerances, &self.variants, &self.maths, &self.agree_with)
        ));
        digest
            .add(self.params.to_string())
            .add(self.kernel.as_ref().map(|kernel| format!("{kernel:?}")).unwrap_or_default());
        if self.host != Host::default() {
            digest.add(format!("{:?}", self.host));
        }
        self.sources.values().for_each(|source| source.add_to(&mut digest));
        self.expect.values().for_each(|(source, tolerance)| source.add_to(digest.add(format!("{tolerance:?}"))));
        digest.hex()
    }

    /// Covers those of `stages` that are outputs.
    pub fn output_digest(&self, stages: &Images) -> String {
        let mut digest = Digest::default();
        for (name, image) in self.outputs.keys().filter_map(|name| Some((name, stages.get(name)?))) {
            digest.add(name).add_image(image, self.traits().copies_bits);
        }
        digest.hex()
    }
}

impl Check<'_> {
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.point.id, self.variant, self.math)
    }

    pub fn plan(&self, device: &DeviceInfo, facts: &Facts) -> Result<Plan, Skip> {
        let Point { geometries: inputs, outputs, kernel, task, .. } = self.point;
        let plan = Plan { host: self.point.host, ..Plan::default() };
        let mut builder = Builder { device, math: self.math, inputs, outputs, facts, plan };
        match (kernel, task) {
            (Some(kernel), _) => kernel.plan(&mut builder)?,
            (None, task) => {
                task.as_ref().expect("a point has a kernel or an operation").plan(self.variant, &mut builder)?
            }
        }
        builder.finish()
    }

    pub fn allowance(&self, device: &DeviceInfo) -> Allowance {
        let author = match &self.point.kernel {
            Some(kernel) => Author::User { reads_images: kernel.reads_images() },
            None => Author::Suite { variant: self.variant },
        };
        Allowance::new(self.math, device, self.point.traits(), author)
    }
}

fn is_unique<T: PartialEq>(items: &[T]) -> bool {
    items.iter().enumerate().all(|(i, item)| !items[..i].contains(item))
}

/// Makes sure that the case has one judge, and the inputs that it needs.
fn check_judge(spec: &CaseSpec, definition: Option<Definition>) -> Result<(), Problem> {
    let Some(definition) = definition else {
        require!(spec.kernel.is_some(), "", "a case needs an `op`, a `kernel`, or both");
        require!(
            spec.expect.is_empty() == spec.agree_with.is_some(),
            "",
            "a kernel with no `op` is judged by either `expect` or `agree_with`"
        );
        return Ok(());
    };
    require!(spec.agree_with.is_none(), "agree_with", "a case is judged by its `op` or by `agree_with`, not by both");
    require!(
        spec.kernel.is_some() || !definition.variants.is_empty(),
        "op",
        "`{}` has no kernel of its own: add a `kernel`",
        definition.name
    );
    let known = || definition.inputs.iter().chain(definition.optional_inputs).copied();
    // A user's kernel may take more than the operation does.
    if let Some(name) = spec.inputs.keys().find(|name| spec.kernel.is_none() && !known().any(|known| known == *name)) {
        return Err(Problem::at(&format!("inputs.{name}"), unknown("input", name, known())));
    }
    let missing = definition.inputs.iter().find(|name| !spec.inputs.contains_key(**name));
    missing.map_or(Ok(()), |name| Err(Problem::at("inputs", format!("{} needs the input `{name}`", definition.name))))
}

fn declared_shapes(spec: &CaseSpec, inputs: &IndexMap<String, Geometry>) -> Result<IndexMap<String, Shape>, Problem> {
    require!(
        !spec.outputs.is_empty(),
        "agree_with",
        "list the `outputs` to compare, each with `like: INPUT` or a `size` and `depth`"
    );
    let shape = |(name, output): (&String, &OutputSpec)| {
        let problem = |why: String| Problem::at(&format!("outputs.{name}"), why);
        let like = output.like.as_ref().map(|like| {
            inputs.get(like).ok_or_else(|| problem(unknown("input", like, inputs.keys().map(String::as_str))))
        });
        let like = like.transpose()?.map(|geometry| geometry.shape());
        let stated = output
            .size
            .or(like.map(|like| [like.width, like.height]))
            .zip(output.depth.or(like.map(|like| like.depth)));
        let ([width, height], depth) =
            stated.ok_or_else(|| problem("give `like: INPUT`, or a `size` and `depth`".into()))?;
        Ok((
            name.clone(),
            Shape::new(width, height, output.channels.or(like.map(|like| like.channels)).unwrap_or(1), depth),
        ))
    };
    spec.outputs.iter().map(shape).collect()
}

fn output_layouts(
    spec: &CaseSpec,
    shapes: &IndexMap<String, Shape>,
    inputs: &IndexMap<String, Geometry>,
) -> Result<IndexMap<String, Layout>, Problem> {
    for (name, OutputSpec { like, size, depth, channels, .. }) in &spec.outputs {
        let (path, images) = (format!("outputs.{name}"), shapes.keys().chain(inputs.keys()).map(String::as_str));
        require!(!inputs.contains_key(name) || shapes.contains_key(name), path, "`{name}` is an input, not an output");
        require!(shapes.contains_key(name), path, "{}", unknown("image", name, images));
        let declares_shape = like.is_some() || size.is_some() || depth.is_some() || channels.is_some();
        require!(
            spec.agree_with.is_some() || !declares_shape,
            path,
            "an output's size and type are stated only with `agree_with`"
        );
    }
    let place = |(name, shape): (&String, &Shape)| {
        let (path, output) = (format!("outputs.{name}"), spec.outputs.get(name).cloned().unwrap_or_default());
        require!(!inputs.contains_key(name), format!("inputs.{name}"), "`{name}` is the name of an output");
        let shape = shape.checked().map_err(|why| Problem::at(&path, format!("the output `{name}`: {why}")))?;
        Ok((name.clone(), layout(shape, output.offset, output.pitch).map_err(|problem| problem.under(&path))?))
    };
    shapes.iter().map(place).collect()
}

fn variants(spec: &CaseSpec, definition: Option<Definition>, task: Option<&dyn Task>) -> Result<Vec<String>, Problem> {
    let named: Option<Vec<String>> =
        spec.variants.as_ref().map(|names| names.iter().map(|name| name.to_lowercase()).collect());
    let Some((definition, task)) = definition.zip(task).filter(|_| spec.kernel.is_none()) else {
        require!(
            named.is_none_or(|names| names == [CUSTOM]),
            "variants",
            "a case with a `kernel` has only the variant `custom`"
        );
        return Ok(vec![CUSTOM.into()]);
    };
    let names = named.unwrap_or(definition.variants.iter().map(|name| name.to_string()).collect());
    require!(names.len() <= 64 && is_unique(&names), "variants", "`variants` must list each variant at most once");
    if let Some(i) = names.iter().position(|name| !definition.has_variant(name)) {
        let known = definition.variants.iter().chain(definition.forced_variants).copied();
        return Err(Problem::at(&format!("variants.{i}"), unknown("variant", &names[i], known)));
    }
    Ok(names.into_iter().filter(|name| task.applies(name)).collect())
}
