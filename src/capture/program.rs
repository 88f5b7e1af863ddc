//! A recorded program as one source and its options.

use super::code::{Code, definitions};
use super::shared;
use super::spool::Spool;
use crate::digest::Digest;
use crate::folder::{Folder, normalised, write_file};
use crate::lexer;
use crate::plan::{Module, source};
use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One source as it was compiled.
#[derive(Deserialize)]
struct Unit {
    source: String,
    /// Without `-I`.
    options: String,
    /// Where `#include` looks.
    folders: Vec<PathBuf>,
    /// By absolute path.
    files: BTreeMap<PathBuf, String>,
    /// SPIR-V, in place of the source.
    module: Option<Vec<u8>>,
    #[serde(default)]
    constants: BTreeMap<u32, Vec<u8>>,
}

pub struct Program {
    /// With its includes in place. For a module it is an outline.
    pub source: String,
    pub module: Option<Module>,
    pub options: String,
    pub code: Code,
}

impl Program {
    /// `extensions` are those of the device that built it.
    pub fn load(spool: &Spool, units: &[u64], extensions: &[String]) -> Result<Program> {
        let mut loaded = Vec::new();
        for id in units {
            let file = spool.folder.join(shared::UNITS).join(id.to_string());
            let mut unit: Unit = serde_json::from_slice(&std::fs::read(file).context("its source was not saved")?)?;
            unit.source = without_traces(&unit.with_includes(spool)?);
            loaded.push(unit);
        }
        let module = module_of(&loaded)?;
        let (source, options) = match &loaded[..] {
            [unit] if let Some(module) = &module => (module.outline(), unit.options.clone()),
            [unit] => (unit.source.clone(), unit.options.clone()),
            several => linked(several)?,
        };
        Ok(Program { code: Code::read(&source, &options, extensions), source, module, options })
    }
}

fn module_of(units: &[Unit]) -> Result<Option<Module>> {
    let Some(bytes) = units.iter().find_map(|unit| unit.module.as_ref()) else { return Ok(None) };
    let [unit] = units else { bail!("its program was linked from several parts, and not all of them have a source") };
    let mut module = Module::parse(bytes).map_err(|why| anyhow!("its intermediate code cannot be read: {why}"))?;
    module.constants.clone_from(&unit.constants);
    Ok(Some(module))
}

impl Unit {
    /// Lays the files out as they were on disk, below a folder that stands for `/`.
    fn with_includes(&self, spool: &Spool) -> Result<String> {
        if self.files.is_empty() {
            return Ok(self.source.clone());
        }
        let root = tempfile::tempdir_in(&spool.folder)?;
        for (path, text) in &self.files {
            write_file(&root.path().join(below_root(path)), text)?;
        }
        let main = Path::new("application's source");
        write_file(&root.path().join(main), &self.source)?;
        let mut search = vec![PathBuf::new()];
        search.extend(self.folders.iter().map(|folder| below_root(folder)));
        source::join(&Folder::Disk(root.path().into()), main, &search, Path::new(""))
    }
}

/// Without what tells of this machine or this run: the folders in `#line`, and pyopencl's random last line.
fn without_traces(source: &str) -> String {
    let mut text = String::new();
    for line in lexer::lines(source) {
        let whole = &source[line.span.clone()];
        let file = line.tokens.iter().find(|token| token.text.starts_with('"')).filter(|_| is_line_directive(&line));
        match file.and_then(|file| Some((file.text, file.text.rsplit_once('/')?.1))) {
            Some((path, name)) => text += &whole.replace(path, &format!("\"{name}")),
            None if whole.starts_with("__constant int pyopencl_defeat_cache_") => {}
            None => text += whole,
        }
    }
    text
}

fn is_line_directive(line: &lexer::Line) -> bool {
    line.directive().is_some_and(|word| word == "line" || word.parse::<u32>().is_ok())
}

/// The same for sources that differ only in spaces, comments, and where their files were.
pub fn source_digest(source: &str) -> String {
    let mut digest = Digest::default();
    let source = without_traces(source);
    for line in lexer::lines(&source).iter().filter(|line| !is_line_directive(line)) {
        for token in line.tokens.iter().filter(|token| !token.text.starts_with("CLC_ONCE_")) {
            digest.add(token.text);
        }
    }
    digest.hex()
}

fn below_root(path: &Path) -> PathBuf {
    let is_name = |part: &std::path::Component| matches!(part, std::path::Component::Normal(_));
    normalised(path).components().filter(is_name).collect()
}

/// Several units as one source, in which each has its own `-D` macros.
fn linked(units: &[Unit]) -> Result<(String, String)> {
    let mut source = String::new();
    let mut common = None;
    for unit in units {
        let (defined, others) = definitions(&unit.options);
        if *common.get_or_insert_with(|| others.clone()) != others {
            bail!("its program was linked from parts that were compiled with different options");
        }
        source.extend(defined.iter().map(|definition| format!("#define {definition}\n")));
        source += &unit.source;
        source += "\n";
        let names = defined.iter().filter_map(|definition| definition.split([' ', '(']).next());
        source.extend(names.map(|name| format!("#undef {name}\n")));
    }
    Ok((source, common.unwrap_or_default().join(" ")))
}

#[test]
fn a_source_keeps_no_folder() {
    let source = "#line 3 \"home/me/a.h\"\nchar *c = \"a/b\";\n# 1 \"/tmp/b.cl\" 2\n";
    assert_eq!(without_traces(source), "#line 3 \"a.h\"\nchar *c = \"a/b\";\n# 1 \"b.cl\" 2\n");
}
