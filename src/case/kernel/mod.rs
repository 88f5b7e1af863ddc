//! A user's own kernel: from its description to a plan.

mod expression;
mod signature;
mod spec;
mod value;

pub use signature::mismatch;
pub use spec::KernelSpec;

use super::Context;
use crate::limits;
use crate::names::unknown;
use crate::pixels::{Depth, Geometry, Layout, Shape};
use crate::plan::{Arg, Builder, ChannelOrder, ChannelType, Format, Launch, Role, Skip, Step, source};
use crate::problem::{Problem, require, typed};
use expression::Scope;
use indexmap::IndexMap;
use serde_json::Value;
use spec::{ImageArg, LaunchSpec, ScratchSpec};
use std::path::PathBuf;
use std::sync::Arc;

/// How a launch is given a named piece of memory.
#[derive(Clone, Debug, PartialEq)]
enum Binding {
    Input(Option<Format>),
    Output(Option<Format>),
    Scratch { bytes: usize, fill: Option<u8> },
    ScratchImage(Shape, Format),
}

/// With every expression evaluated. `Arg::Memory` indexes `bindings` until a plan is made.
#[derive(Debug)]
pub struct UserKernel {
    file: String,
    pub source: Arc<str>,
    options: String,
    bindings: Vec<(String, Binding)>,
    launches: Vec<Launch>,
}

struct Resolver<'a> {
    scope: Scope,
    inputs: &'a IndexMap<String, Geometry>,
    outputs: &'a IndexMap<String, Layout>,
    scratch: IndexMap<String, Binding>,
    bindings: Vec<(String, Binding)>,
}

impl UserKernel {
    pub fn resolve(
        spec: &KernelSpec,
        context: &mut Context,
        params: &Value,
        inputs: &IndexMap<String, Geometry>,
        outputs: &IndexMap<String, Layout>,
    ) -> Result<Self, Problem> {
        let scope = Scope::new(params, inputs, outputs);
        let options =
            scope.render(spec.options.as_deref().unwrap_or_default()).map_err(|problem| problem.under("options"))?;
        require!(!options.contains('\0'), "options", "`options` must not hold a NUL");
        let options = options.split_whitespace().collect::<Vec<_>>().join(" ");
        let (file, source) = read_source(spec, &options, context)?;

        let mut resolver = Resolver { scope, inputs, outputs, scratch: IndexMap::new(), bindings: Vec::new() };
        for (name, scratch) in &spec.scratch {
            let path = format!("scratch.{name}");
            require!(
                !inputs.contains_key(name) && !outputs.contains_key(name),
                path,
                "`{name}` is already an input or output"
            );
            resolver
                .scratch
                .insert(name.clone(), resolver.scratch_binding(scratch).map_err(|problem| problem.under(&path))?);
        }
        let launch =
            |(i, launch)| resolver.launch(launch).map_err(|problem: Problem| problem.under(&format!("launches.{i}")));
        let launches = spec.launches.iter().enumerate().map(launch).collect::<Result<_, _>>()?;
        let kernel = UserKernel { file, source, options, bindings: resolver.bindings, launches };
        let names = Vec::from_iter(outputs.keys().map(String::as_str)).join(", ");
        require!(
            kernel.written_outputs().next().is_some(),
            "launches",
            "no launch is given an output ({names}), so nothing would be checked"
        );
        Ok(kernel)
    }

    pub fn written_outputs(&self) -> impl Iterator<Item = &String> {
        self.bindings.iter().filter(|(_, binding)| matches!(binding, Binding::Output(_))).map(|(name, _)| name)
    }

    /// Whether a sampler could filter something that the kernel reads.
    pub fn reads_images(&self) -> bool {
        let is_filterable = |format: &Format| {
            use ChannelType::*;
            matches!(format.1, Unorm8 | Unorm16 | Snorm8 | Snorm16 | Half | Float)
        };
        self.bindings.iter().any(|(_, binding)| matches!(binding, Binding::Input(Some(format)) | Binding::ScratchImage(_, format) if is_filterable(format)))
    }

    pub fn plan(&self, builder: &mut Builder) -> Result<(), Skip> {
        let takes_double = |arg: &Arg| matches!(arg, Arg::Value { cl_type, .. } if cl_type.starts_with("double"));
        let shapes = builder
            .inputs
            .values()
            .map(|input| input.shape())
            .chain(builder.outputs.values().map(|output| output.shape));
        let doubles = self.launches.iter().flat_map(|launch| &launch.args).any(takes_double).then_some(Depth::F64);
        builder.needs_fp64_for(&shapes.map(|shape| shape.depth).chain(doubles).collect::<Vec<_>>())?;
        let program =
            builder.user_program(&self.file, self.source.clone(), &format!("{} -cl-kernel-arg-info", self.options));
        let memory: Vec<usize> = self.bindings.iter().map(|(name, binding)| allocate(name, binding, builder)).collect();
        for launch in &self.launches {
            let args = launch
                .args
                .iter()
                .map(|arg| if let Arg::Memory(index) = arg { Arg::Memory(memory[*index]) } else { arg.clone() });
            builder.step(Step::Launch(Launch { program, args: args.collect(), ..launch.clone() }));
        }
        Ok(())
    }
}

fn allocate(name: &str, binding: &Binding, builder: &mut Builder) -> usize {
    match *binding {
        Binding::Input(None) => builder.input(name).memory,
        Binding::Output(None) => builder.output(name).memory,
        Binding::Input(Some(format)) => {
            let shape = builder.inputs[name].shape();
            builder.texture(name, Role::Input { layout: Layout::tight(shape), cropped: true }, shape, format)
        }
        Binding::Output(Some(format)) => {
            let shape = builder.outputs[name].shape;
            builder.texture(name, Role::Stage { layout: Layout::tight(shape), written: None }, shape, format)
        }
        Binding::ScratchImage(shape, format) => builder.texture(name, Role::Scratch, shape, format),
        Binding::Scratch { bytes, fill } => {
            let buffer = builder.scratch(name, bytes);
            fill.into_iter().for_each(|byte| builder.step(Step::Fill { buffer, byte }));
            buffer
        }
    }
}

/// The file's name and its text with its includes, which are looked for in `include` and in `-I` folders.
fn read_source(spec: &KernelSpec, options: &str, context: &mut Context) -> Result<(String, Arc<str>), Problem> {
    let (name, source) = match (&spec.file, &spec.source) {
        (None, Some(source)) => ("the inline source".into(), source.as_str().into()),
        (Some(file), None) => {
            let option_folders = format!(" {options}").replace(" -I ", " -I");
            let option_folders =
                option_folders.split(' ').filter_map(|word| word.strip_prefix("-I")).map(PathBuf::from);
            let paths = [file.clone()].into_iter().chain(spec.include.clone()).chain(option_folders);
            let paths: Vec<PathBuf> =
                paths.map(|path| context.base.join(path.to_string_lossy().replace('\\', "/"))).collect();
            if !context.files.kernels.contains_key(&paths) {
                let text = source::join(context.folder, &paths[0], &paths[1..], context.base);
                context
                    .files
                    .kernels
                    .insert(paths.clone(), text.map_err(|error| Problem::at("file", format!("{error:#}")))?.into());
            }
            (file.display().to_string(), context.files.kernels[&paths].clone())
        }
        _ => return Err(Problem::at("", "give either `file` or `source`")),
    };
    require!(!Arc::<str>::as_ref(&source).contains('\0'), "file", "{name} holds a NUL, so it is no OpenCL C");
    Ok((name, source))
}

impl Resolver<'_> {
    fn scratch_binding(&self, spec: &ScratchSpec) -> Result<Binding, Problem> {
        match spec {
            ScratchSpec { bytes: Some(bytes), fill, size: None, order: None, kind: None } => Ok(Binding::Scratch {
                bytes: self.scope.size(bytes, limits::IMAGE_BYTES).map_err(|p| p.under("bytes"))?,
                fill: *fill,
            }),
            ScratchSpec {
                bytes: None,
                fill: None,
                size: Some([width, height]),
                order: Some(order),
                kind: Some(kind),
            } => {
                let (format, side) = (Format(*order, *kind), |side| {
                    self.scope.size(side, limits::IMAGE_SIDE).map_err(|p| p.under("size"))
                });
                let shape = Shape::new(side(width)?, side(height)?, format.texel_bytes(), Depth::U8);
                Ok(Binding::ScratchImage(shape.checked().map_err(|why| Problem::at("size", why))?, format))
            }
            _ => Err(Problem::at(
                "",
                "give `bytes` and perhaps `fill` for a buffer, or `size`, `order` and `type` for an image",
            )),
        }
    }

    fn launch(&mut self, spec: &LaunchSpec) -> Result<Launch, Problem> {
        let sizes = |key: &str, values: &[Value], limit: usize| -> Result<Vec<usize>, Problem> {
            require!(
                (1..=3).contains(&values.len()) && values.len() == spec.global.len(),
                key,
                "`global` and `local` must both have 1, 2 or 3 sizes"
            );
            values
                .iter()
                .enumerate()
                .map(|(i, value)| self.scope.size(value, limit).map_err(|p| p.under(&format!("{key}.{i}"))))
                .collect()
        };
        let mut global = sizes("global", &spec.global, 1 << 31)?;
        let local = spec.local.as_ref().map(|local| sizes("local", local, 1 << 16)).transpose()?;
        global
            .iter_mut()
            .zip(local.iter().flatten())
            .for_each(|(items, group)| *items = items.next_multiple_of(*group));
        let arg = |(i, value)| self.argument(value).map_err(|problem: Problem| problem.under(&format!("args.{i}")));
        let args = spec.args.iter().enumerate().map(arg).collect::<Result<_, _>>()?;
        Ok(Launch { program: 0, kernel: spec.name.clone(), global, local, args, ..Launch::default() })
    }

    fn argument(&mut self, value: &Value) -> Result<Arg, Problem> {
        let single = value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
        match (value, single) {
            (Value::String(name), _) => self.bind(name, None),
            _ if value.get("image").is_some() => {
                let ImageArg { image, order, kind } = typed(value)?;
                self.bind(&image, Some((order, kind)))
            }
            (_, Some((key, settings))) if key == "sampler" => {
                Ok(Arg::Sampler(typed(settings).map_err(|p| p.under("sampler"))?))
            }
            (_, Some((key, bytes))) if key == "local" => Ok(Arg::Local(self.scope.size(bytes, limits::IMAGE_BYTES)?)),
            (_, Some((cl_type, lanes))) => value::encode(cl_type, lanes, &self.scope),
            _ => Err(Problem::at(
                "",
                "an argument is an image's name, {TYPE: value}, {local: bytes}, {sampler: ...} or {image: ...}",
            )),
        }
    }

    fn bind(&mut self, name: &str, format: Option<(ChannelOrder, ChannelType)>) -> Result<Arg, Problem> {
        let format = format.map(|(order, kind)| Format(order, kind));
        let (binding, shape) = match (self.inputs.get(name), self.outputs.get(name), self.scratch.get(name)) {
            (Some(input), ..) => (Binding::Input(format), Some(input.shape())),
            (_, Some(output), _) => (Binding::Output(format), Some(output.shape)),
            (.., Some(scratch)) => (scratch.clone(), None),
            _ => {
                let names = self.inputs.keys().chain(self.outputs.keys()).chain(self.scratch.keys());
                return Err(Problem::at("", unknown("image or scratch buffer", name, names.map(String::as_str))));
            }
        };
        require!(
            shape.is_some() || format.is_none(),
            "",
            "pass scratch memory by its bare name: `scratch` states its format"
        );
        if let Some((shape, format)) = shape.zip(format) {
            let (row, texel) = (shape.row_bytes(), format.texel_bytes());
            require!(
                row % texel == 0,
                "",
                "a row of `{name}` has {row} bytes, which is no whole number of {texel}-byte {format} texels"
            );
        }
        let is_rival =
            |(own, other): &(String, Binding)| own == name && *other != binding && matches!(other, Binding::Output(_));
        require!(
            !self.bindings.iter().any(is_rival),
            "",
            "the output `{name}` must be passed in the same form to every launch"
        );
        let entry = (name.to_string(), binding);
        Ok(Arg::Memory(self.bindings.iter().position(|known| *known == entry).unwrap_or_else(|| {
            self.bindings.push(entry);
            self.bindings.len() - 1
        })))
    }
}
