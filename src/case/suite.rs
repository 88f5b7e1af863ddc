//! Loads case files. Points are expanded again when they are needed, so that memory stays flat.

use super::input::FileCache;
use super::matrix::{Choice, Matrix, id_text};
use super::point::{Context, Point};
use super::spec::{CaseFile, CaseSpec, Tier};
use crate::digest::Digest;
use crate::folder::Folder;
use crate::limits;
use crate::ops::Registry;
use crate::problem::{Problem, require, typed};
use crate::yaml::Document;
use anyhow::{Result, bail, ensure};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const ERRORS_PER_FILE: usize = 20;

pub struct Suite {
    pub cases: Vec<Arc<Case>>,
    /// Covers the cases, their data and the kernels, but not how the files are named or formatted.
    pub digest: String,
    pub is_builtin: bool,
}

pub struct Case {
    /// The operation and the name.
    pub id: String,
    pub tier: Tier,
    pub file: PathBuf,
    index: usize,
    document: Arc<Document>,
    folder: Folder,
    registry: Arc<Registry>,
    files: Arc<Mutex<FileCache>>,
    /// The case without its matrix.
    template: Value,
    matrix: Matrix,
    choices: Vec<Choice>,
}

impl Suite {
    /// The cases in `paths`, or with none the built-in suite.
    pub fn load(paths: &[PathBuf], registry: &Registry) -> Result<Self> {
        if paths.is_empty() {
            let files = Folder::CASES.list(Path::new(""), &["yaml"])?;
            return Ok(Suite { is_builtin: true, ..Self::read(&Folder::CASES, &files, registry)? });
        }
        let (mut files, mut seen) = (Vec::new(), HashSet::new());
        for path in paths {
            let found = if path.is_dir() { Folder::CURRENT.list(path, &["yaml", "yml"])? } else { vec![path.clone()] };
            ensure!(!found.is_empty(), "there is no .yaml or .yml file in {}", path.display());
            files.extend(found.into_iter().filter(|file| seen.insert(file.canonicalize().unwrap_or(file.clone()))));
        }
        Self::read(&Folder::CURRENT, &files, registry)
    }

    /// Reports the errors of all files together.
    pub fn read(folder: &Folder, files: &[PathBuf], registry: &Registry) -> Result<Self> {
        let mut loader = Loader {
            folder,
            registry: Arc::new(registry.clone()),
            files: Arc::default(),
            cases: Vec::new(),
            known: HashMap::new(),
            digests: Vec::new(),
            errors: Vec::new(),
        };
        for file in files {
            if let Err(error) = Document::read(folder, file).and_then(|document| loader.add_file(file, document)) {
                loader.errors.push(format!("{error:#}"));
            }
        }
        if !loader.errors.is_empty() {
            bail!(loader.errors.join("\nerror: "));
        }
        let mut digest = Digest::default();
        digest.add(env!("CARGO_PKG_VERSION"));
        for kernel in Folder::KERNELS.list(Path::new(""), &["cl", "h"])? {
            digest.add(Folder::KERNELS.read_text(&kernel)?.replace("\r\n", "\n"));
        }
        loader.digests.sort();
        digest.add(loader.digests.concat());
        Ok(Suite { cases: loader.cases, digest: digest.hex(), is_builtin: false })
    }

    pub fn cases_in(&self, tier: Tier) -> impl Iterator<Item = &Arc<Case>> {
        self.cases.iter().filter(move |case| case.tier <= tier)
    }
}

struct Loader<'a> {
    folder: &'a Folder,
    registry: Arc<Registry>,
    files: Arc<Mutex<FileCache>>,
    cases: Vec<Arc<Case>>,
    known: HashMap<String, Arc<Case>>,
    digests: Vec<String>,
    errors: Vec<String>,
}

impl Loader<'_> {
    fn add_file(&mut self, file: &Path, document: Document) -> Result<()> {
        ensure!(
            document.value.is_object(),
            document.describe(&Problem::at("", "expected a mapping with a list of `cases`"))
        );
        let CaseFile::<Value> { cases, .. } = document.typed()?;
        ensure!(!cases.is_empty(), document.describe(&Problem::at("cases", "the file has no case")));
        let (document, earlier_errors) = (Arc::new(document), self.errors.len());
        let (mut expanded, mut names, mut points) = (Vec::new(), HashSet::new(), 0);
        let report = |errors: &mut Vec<String>, index: usize, problem: Problem| {
            errors.push(document.describe(&problem.under(&format!("cases.{index}"))));
            ensure!(errors.len() < earlier_errors + ERRORS_PER_FILE, "{}: no more errors are shown", file.display());
            Ok(())
        };
        for (index, value) in cases.iter().enumerate() {
            match self.expand(file, &document, index, value, &mut names) {
                Ok(case) => {
                    points += case.len();
                    self.known.insert(case.id.clone(), case.clone());
                    expanded.push(case);
                }
                Err(problem) => report(&mut self.errors, index, problem)?,
            }
            let too_many = format!("the file has over {} points, which is the limit", limits::POINTS_PER_FILE);
            ensure!(
                points <= limits::POINTS_PER_FILE,
                document.describe(&Problem::at(&format!("cases.{index}"), too_many))
            );
        }
        for case in expanded {
            match case.validate() {
                Ok(digest) => self.digests.push(digest),
                Err(problem) => report(&mut self.errors, case.index, problem)?,
            }
            self.cases.push(case);
        }
        Ok(())
    }

    fn expand(
        &self,
        file: &Path,
        document: &Arc<Document>,
        index: usize,
        value: &Value,
        names: &mut HashSet<String>,
    ) -> Result<Arc<Case>, Problem> {
        require!(value.is_object(), "", "a case must be a mapping with a `name` and an `op`");
        let spec: CaseSpec = typed(value)?;
        let definition =
            spec.op.as_ref().map(|op| self.registry.find(op)).transpose().map_err(|why| Problem::at("op", why))?;
        require!(!spec.name.trim().is_empty(), "name", "a case needs a name");
        let id = format!("{}/{}", definition.map_or("custom", |definition| definition.name), id_text(&spec.name));
        if let Some(first) = self.known.get(&id) {
            return Err(Problem::at(
                "name",
                format!("duplicate case name `{}`: the first is at {}", spec.name, first.locate("name")),
            ));
        }
        require!(names.insert(spec.name.clone()), "name", "duplicate case name `{}` in this file", spec.name);

        let own_inputs =
            definition.iter().flat_map(|definition| definition.inputs.iter().chain(definition.optional_inputs));
        let matrix =
            Matrix::parse(&spec, own_inputs.map(|name| name.to_string()).chain(spec.inputs.keys().cloned()).collect())?;
        let choices = matrix.choices(spec.combine)?;
        let mut template = value.clone();
        template
            .as_object_mut()
            .into_iter()
            .for_each(|case| case.retain(|key, _| !["matrix", "exclude", "combine", "about"].contains(&key.as_str())));
        let size = count_nodes(&template) + spec.matrix.values().map(largest_entry).sum::<usize>();
        require!(
            size * choices.len() <= limits::EXPANDED_NODES,
            "matrix",
            "{} points of {size} values each are over the limit: move inline values to a file",
            choices.len()
        );
        let (folder, registry, files) = (self.folder.clone(), self.registry.clone(), self.files.clone());
        Ok(Arc::new(Case {
            id,
            tier: spec.tier,
            file: file.into(),
            index,
            document: document.clone(),
            folder,
            registry,
            files,
            template,
            matrix,
            choices,
        }))
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}

fn count_nodes(value: &Value) -> usize {
    1 + value.as_str().map_or(0, |text| text.len() / 32) + children(value).map(count_nodes).sum::<usize>()
}

fn largest_entry(axis: &Value) -> usize {
    children(axis).map(count_nodes).max().unwrap_or(0)
}

impl Case {
    /// The number of points.
    pub fn len(&self) -> usize {
        self.choices.len()
    }

    /// The case that has only point `index`, as it would be written.
    pub fn point_value(&self, index: usize) -> Value {
        self.matrix.apply(&self.template, &self.choices[index])
    }

    /// Resolves a case with no matrix as if it stood in this one's place.
    pub fn resolve(&self, id: String, value: &Value) -> Result<Point, Problem> {
        let (spec, base) = (typed(value)?, self.file.parent().unwrap_or(Path::new("")));
        let files = &mut *self.files.lock().unwrap();
        Point::resolve(id, &spec, &mut Context { registry: &self.registry, folder: &self.folder, base, files })
    }

    fn try_point(&self, index: usize) -> Result<Point, Problem> {
        let choice = &self.choices[index];
        let id = format!("{}{}", self.id, self.matrix.id_suffix(choice));
        self.resolve(id, &self.point_value(index)).map_err(|problem| self.matrix.blame(problem, choice))
    }

    pub fn point(&self, index: usize) -> Point {
        self.try_point(index).expect("every point was resolved once, from files whose contents are remembered")
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.len()).map(|index| self.point(index))
    }

    /// `file:line:column` of a key of this case.
    pub fn locate(&self, path: &str) -> String {
        self.document.locate(&Problem::at(path, "").under(&format!("cases.{}", self.index)).path)
    }

    /// Resolves every point, and returns the case's digest.
    fn validate(&self) -> Result<String, Problem> {
        let (mut digests, mut has_check) = (Vec::new(), false);
        for index in 0..self.len() {
            let point = self.try_point(index)?;
            has_check |= !point.variants.is_empty() || !point.expect.is_empty();
            digests.push(point.definition_digest());
        }
        require!(has_check, "variants", "none of these variants applies to any point, so the case would check nothing");
        digests.sort();
        Ok(Digest::default().add(self.tier.name()).add(digests.concat()).hex())
    }
}
