//! Evaluates the `kernel` key for one point.

use super::UserKernel;
use super::arguments::Arguments;
use super::expression::Scope;
use super::spec::{KernelSpec, LaunchSpec};
use super::value;
use crate::case::Context;
use crate::limits;
use crate::pixels::{Geometry, Layout};
use crate::plan::{Launch, Module, source};
use crate::problem::{Problem, require};
use indexmap::IndexMap;
use serde_json::Value;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GLOBAL_SIZES: RangeInclusive<usize> = 1..=1 << 31;
const LOCAL_SIZES: RangeInclusive<usize> = 1..=1 << 16;
const OFFSETS: RangeInclusive<usize> = 0..=1 << 31;
const INLINE_SOURCE: &str = "the inline source";

/// What a kernel's expressions and arguments may name.
#[derive(Clone, Copy)]
pub struct VisibleNames<'a> {
    pub params: &'a Value,
    pub inputs: &'a IndexMap<String, Geometry>,
    pub outputs: &'a IndexMap<String, Layout>,
}

impl UserKernel {
    pub fn resolve(spec: &KernelSpec, context: &mut Context, visible_names: VisibleNames) -> Result<Self, Problem> {
        let scope = Scope::new(visible_names);
        let options = build_options(spec, &scope).map_err(|problem| problem.under("options"))?;
        let module = read_module(spec, &scope, context)?;
        let (file, source) = match (&spec.file, &spec.source) {
            (Some(file), None) if let Some(module) = &module => (file.display().to_string(), module.outline().into()),
            (Some(file), None) => (file.display().to_string(), read_source(file, spec, &options, context)?),
            (None, Some(text)) => (INLINE_SOURCE.into(), numbered(text)),
            _ => return Err(Problem::at("", "give either `file` or `source`")),
        };
        require!(!source.contains('\0'), "file", "{file} holds a NUL, so it is no OpenCL C");

        let mut arguments = Arguments::new(&scope, visible_names);
        for (name, scratch) in &spec.scratch {
            arguments.add_scratch(name, scratch).map_err(|problem| problem.under(name).under("scratch"))?;
        }
        let mut launches = Vec::new();
        for (index, launch_spec) in spec.launches.iter().enumerate() {
            let launch = launch(launch_spec, &scope, &mut arguments);
            launches.push(launch.map_err(|problem| problem.under(&format!("launches.{index}")))?);
        }

        let Arguments { bindings, takes_double, .. } = arguments;
        let mut used_names = scope.used_names();
        used_names.extend(bindings.iter().map(|binding| binding.name.clone()));
        let kernel = UserKernel { file, source, module, options, bindings, launches, takes_double, used_names };
        require!(
            kernel.written_outputs().next().is_some(),
            "launches",
            "no launch is given an output ({}), so nothing would be checked",
            Vec::from_iter(visible_names.outputs.keys().map(String::as_str)).join(", ")
        );
        Ok(kernel)
    }
}

fn build_options(spec: &KernelSpec, scope: &Scope) -> Result<String, Problem> {
    let options = scope.render(spec.options.as_deref().unwrap_or_default())?;
    require!(!options.contains('\0'), "", "`options` must not hold a NUL");
    Ok(options.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Makes the compiler count from the text's own first line, whatever a math mode puts before it.
fn numbered(text: &str) -> Arc<str> {
    if text.starts_with("#line ") { text.into() } else { format!("#line 1 \"{INLINE_SOURCE}\"\n{text}").into() }
}

/// `None` unless the file is SPIR-V, by its name or by its first bytes.
fn read_module(spec: &KernelSpec, scope: &Scope, context: &mut Context) -> Result<Option<Module>, Problem> {
    let path = spec.file.as_ref().map(|file| located(file, context));
    let found = path.map(|path| module_in(path, context)).transpose().map_err(|error| format!("{error:#}"));
    let Some(mut module) = found.map_err(|message| Problem::at("file", message))?.flatten() else {
        require!(spec.constants.is_empty(), "constants", "`constants` goes with a `file` that is a SPIR-V module");
        return Ok(None);
    };
    for (key, stated) in &spec.constants {
        let path = format!("constants.{key}");
        let id = key.parse().map_err(|_| Problem::at(&path, "the id of a constant is a whole number"))?;
        let bytes = value::encode(stated, scope).map_err(|problem| problem.under(&path))?.bytes;
        require!([1, 2, 4, 8].contains(&bytes.len()), path, "a constant is one number, such as {{int: 7}}");
        require!(module.has_constant(id), path, "the module has no specialisation constant with the id {id}");
        module.constants.insert(id, bytes);
    }
    Ok(Some(module))
}

fn module_in(path: PathBuf, context: &mut Context) -> anyhow::Result<Option<Module>> {
    if let Some(known) = context.files.modules.get(&path) {
        return Ok(known.clone());
    }
    let bytes = context.folder.read(&path, limits::MODULE_BYTES)?;
    let is_module = Module::is_in(&bytes) || crate::folder::has_extension(&path, "spv");
    let module = is_module.then(|| Module::parse(&bytes)).transpose();
    let module = module.map_err(|why| anyhow::anyhow!("{}: {why}", path.display()))?;
    context.files.modules.insert(path, module.clone());
    Ok(module)
}

/// Files written on Windows use backslashes, and must work everywhere.
fn located(path: &Path, context: &Context) -> PathBuf {
    context.base.join(path.to_string_lossy().replace('\\', "/"))
}

/// The file's text with its includes, which are looked for in `include` and in `-I` folders.
fn read_source(file: &Path, spec: &KernelSpec, options: &str, context: &mut Context) -> Result<Arc<str>, Problem> {
    let mut paths = vec![file.to_path_buf()];
    paths.extend(spec.include.iter().cloned());
    let options = format!(" {options}").replace(" -I ", " -I");
    paths.extend(options.split(' ').filter_map(|word| word.strip_prefix("-I")).map(PathBuf::from));
    for path in &mut paths {
        *path = located(path, context);
    }
    if let Some(known) = context.files.kernels.get(&paths) {
        return Ok(known.clone());
    }
    let joined = source::join(context.folder, &paths[0], &paths[1..], context.base);
    let text: Arc<str> = joined.map_err(|error| Problem::at("file", format!("{error:#}")))?.into();
    context.files.kernels.insert(paths, text.clone());
    Ok(text)
}

fn launch(spec: &LaunchSpec, scope: &Scope, arguments: &mut Arguments) -> Result<Launch, Problem> {
    let kernel = scope.render(&spec.name).map_err(|problem| problem.under("name"))?;
    require!(!kernel.contains('\0'), "name", "`name` must not hold a NUL");
    require!((1..=3).contains(&spec.global.len()), "global", "`global` must have 1, 2 or 3 sizes");
    let numbers = |key: &str, values: &[Value], range: RangeInclusive<usize>| {
        require!(values.len() == spec.global.len(), key, "`{key}` must have as many numbers as `global`");
        let number = |(index, value)| {
            scope.whole_number(value, range.clone()).map_err(|problem| problem.under(&format!("{key}.{index}")))
        };
        values.iter().enumerate().map(number).collect::<Result<Vec<usize>, Problem>>()
    };
    let mut global = numbers("global", &spec.global, GLOBAL_SIZES)?;
    let local = spec.local.as_ref().map(|local| numbers("local", local, LOCAL_SIZES)).transpose()?;
    let offset = spec.offset.as_ref().map(|offset| numbers("offset", offset, OFFSETS)).transpose()?;
    if spec.round_up.unwrap_or(true) {
        for (items, group) in global.iter_mut().zip(local.iter().flatten()) {
            *items = items.next_multiple_of(*group);
        }
    }
    let mut args = Vec::new();
    for (index, value) in spec.args.iter().enumerate() {
        args.push(arguments.resolve(value).map_err(|problem| problem.under(&format!("args.{index}")))?);
    }
    Ok(Launch { kernel, global, local, offset, args, ..Launch::default() })
}
