//! Loaded cases. Points are expanded again when they are needed, so that memory stays flat.

use super::input::FileCache;
use super::loader::{Loader, digest_of_kernels};
use super::matrix::{Choice, Matrix};
use super::spec::Tier;
use super::{Context, Point};
use crate::folder::Folder;
use crate::problem::{Problem, typed};
use crate::record::{CaseId, PointId};
use crate::registry::Registry;
use crate::yaml::Document;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub struct Suite {
    pub cases: Vec<Arc<Case>>,
    /// Covers the cases, their data and the kernels, but not how a user's files are named or formatted.
    pub digest: String,
    pub is_builtin: bool,
    /// What looks like a mistake but stops nothing, each with its file and line.
    pub warnings: Vec<String>,
    pub(super) common: Arc<Common>,
}

/// What all cases of a suite share.
pub(super) struct Common {
    pub folder: Folder,
    pub registry: Registry,
    pub files: Mutex<FileCache>,
}

pub struct Case {
    /// The operation and the name.
    pub id: CaseId,
    pub tier: Tier,
    pub file: PathBuf,
    /// Its place among the cases of the file.
    pub(super) index: usize,
    pub(super) document: Arc<Document>,
    pub(super) common: Arc<Common>,
    /// The case without its matrix.
    pub(super) template: Value,
    pub(super) matrix: Matrix,
    pub(super) choices: Vec<Choice>,
}

impl Suite {
    /// The cases in `paths`, or with none the built-in suite.
    pub fn load(paths: &[PathBuf], registry: &Registry) -> Result<Self> {
        if paths.is_empty() {
            return Self::builtin(Loader::trusting(&Folder::CASES, registry));
        }
        let mut files = Vec::new();
        for path in paths {
            let found = if path.is_dir() { Folder::CURRENT.list(path, &["yaml", "yml"])? } else { vec![path.clone()] };
            ensure!(!found.is_empty(), "there is no .yaml or .yml file in {}", path.display());
            files.extend(found);
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.canonicalize().unwrap_or(file.clone())));
        Self::read(&Folder::CURRENT, &files, registry)
    }

    /// Validating takes most of a second, so only the tests and `golden` do it for the built-in suite.
    pub fn validated_builtin(registry: &Registry) -> Result<Self> {
        Self::builtin(Loader::new(&Folder::CASES, registry))
    }

    fn builtin(mut loader: Loader) -> Result<Self> {
        for file in Folder::CASES.list(Path::new(""), &["yaml"])? {
            loader.add(&file);
        }
        Ok(Suite { is_builtin: true, digest: builtin_digest()?, ..loader.finish()? })
    }

    /// Reports the errors of all files together.
    pub fn read(folder: &Folder, files: &[PathBuf], registry: &Registry) -> Result<Self> {
        let mut loader = Loader::new(folder, registry);
        for file in files {
            loader.add(file);
        }
        loader.finish()
    }

    pub fn ids_above(&self, tier: Tier) -> BTreeSet<String> {
        self.cases.iter().filter(|case| case.tier > tier).map(|case| case.id.to_string()).collect()
    }

    pub fn cases_in(&self, tier: Tier) -> impl Iterator<Item = &Arc<Case>> {
        self.cases.iter().filter(move |case| case.tier <= tier)
    }

    /// Sets how long a reference command may take, unless its case says so itself.
    pub fn set_command_timeout(&self, timeout: Duration) {
        self.common.files.lock().unwrap().commands.lock().unwrap().timeout = Some(timeout);
    }
}

fn builtin_digest() -> Result<String> {
    let mut digest = digest_of_kernels()?;
    for file in Folder::CASES.files(Path::new(""))? {
        let mut bytes = Folder::CASES.read(&file, u64::MAX)?.into_owned();
        // A checkout on Windows may have other line ends.
        bytes.retain(|byte| *byte != b'\r');
        digest.add(bytes);
    }
    Ok(digest.hex())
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
    pub fn resolve(&self, id: PointId, value: &Value) -> Result<Point, Problem> {
        let spec = typed(value)?;
        let mut context = Context {
            registry: &self.common.registry,
            folder: &self.common.folder,
            base: self.file.parent().unwrap_or(Path::new("")),
            files: &mut self.common.files.lock().unwrap(),
        };
        Point::resolve(id, &spec, &mut context)
    }

    pub(super) fn try_point(&self, index: usize) -> Result<Point, Problem> {
        let choice = &self.choices[index];
        let id = PointId { is_timed: false, case: self.id.clone(), settings: self.matrix.id_settings(choice) };
        self.resolve(id, &self.point_value(index)).map_err(|problem| self.matrix.blame(problem, choice))
    }

    pub fn point(&self, index: usize) -> Point {
        self.try_point(index).expect("every point has been validated, from files whose contents are remembered")
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.len()).map(|index| self.point(index))
    }

    /// `file:line:column` of a key of this case.
    pub fn locate(&self, path: &str) -> String {
        self.document.locate(&Problem::at(path, "").under(&format!("cases.{}", self.index)).path)
    }
}
