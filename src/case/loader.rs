//! Reads case files, resolves every point once, and gathers all that is wrong.

use super::matrix::{Matrix, id_text};
use super::resolve::{CUSTOM, find_operation, input_names};
use super::spec::{CaseFile, CaseSpec};
use super::suite::Common;
use super::usage::Usage;
use super::{Case, Suite};
use crate::digest::Digest;
use crate::folder::Folder;
use crate::limits;
use crate::problem::{Problem, require, typed};
use crate::record::CaseId;
use crate::registry::Registry;
use crate::yaml::Document;
use anyhow::{Result, bail, ensure};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

const ERRORS_PER_FILE: usize = 20;
/// The keys of a case that its points do not have.
const SPENT_KEYS: [&str; 4] = ["matrix", "exclude", "combine", "about"];

pub struct Loader {
    common: Arc<Common>,
    cases: Vec<Arc<Case>>,
    by_id: HashMap<CaseId, Arc<Case>>,
    digests: Vec<String>,
    errors: Vec<String>,
    warnings: Vec<String>,
    validates: bool,
}

/// The file that is being read.
struct OpenFile<'a> {
    path: &'a Path,
    document: Arc<Document>,
    names: HashSet<String>,
    errors: usize,
}

impl OpenFile<'_> {
    fn describe(&self, case_index: usize, problem: Problem) -> String {
        self.document.describe(&problem.under(&format!("cases.{case_index}")))
    }
}

impl Loader {
    pub fn new(folder: &Folder, registry: &Registry) -> Self {
        Loader {
            common: Arc::new(Common { folder: folder.clone(), registry: registry.clone(), files: Mutex::default() }),
            cases: Vec::new(),
            by_id: HashMap::new(),
            digests: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            validates: true,
        }
    }

    /// For files that are known to be valid. No point is resolved, so the suite's digest leaves the cases out.
    pub fn trusting(folder: &Folder, registry: &Registry) -> Self {
        Loader { validates: false, ..Self::new(folder, registry) }
    }

    pub fn add(&mut self, path: &Path) {
        if let Err(error) = self.read_file(path) {
            self.errors.push(format!("{error:#}"));
        }
    }

    pub fn finish(mut self) -> Result<Suite> {
        if !self.errors.is_empty() {
            bail!(self.errors.join("\nerror: "));
        }
        let mut digest = digest_of_kernels()?;
        self.digests.sort();
        digest.add(self.digests.concat());
        let Loader { cases, warnings, common, .. } = self;
        Ok(Suite { cases, digest: digest.hex(), is_builtin: false, warnings, common })
    }

    /// Fails on an error after which the rest of the file is not worth reading.
    fn read_file(&mut self, path: &Path) -> Result<()> {
        let document = Document::read(&self.common.folder, path)?;
        let not_a_mapping = Problem::at("", "expected a mapping with a list of `cases`");
        ensure!(document.value.is_object(), document.describe(&not_a_mapping));
        let CaseFile::<Value> { cases: values, .. } = document.typed()?;
        ensure!(!values.is_empty(), document.describe(&Problem::at("cases", "the file has no case")));
        let mut file = OpenFile { path, document: Arc::new(document), names: HashSet::new(), errors: 0 };

        // All points are counted before any is resolved, so that a file with too many is refused at once.
        let mut cases = Vec::new();
        let mut points = 0;
        for (index, value) in values.iter().enumerate() {
            match self.expand(&mut file, index, value).map(Arc::new) {
                Ok(case) => {
                    points += case.len();
                    self.by_id.insert(case.id.clone(), case.clone());
                    cases.push(case);
                }
                Err(problem) => self.report(&mut file, index, problem)?,
            }
            if points > limits::POINTS_PER_FILE {
                let too_many = format!("the file has over {} points, which is the limit", limits::POINTS_PER_FILE);
                bail!(file.describe(index, Problem::at("", too_many)));
            }
        }
        for case in cases {
            if self.validates
                && let Err(problem) = self.validate(&file, &case)
            {
                self.report(&mut file, case.index, problem)?;
            }
            self.cases.push(case);
        }
        Ok(())
    }

    fn report(&mut self, file: &mut OpenFile, case_index: usize, problem: Problem) -> Result<()> {
        self.errors.push(file.describe(case_index, problem));
        file.errors += 1;
        ensure!(file.errors < ERRORS_PER_FILE, "{}: no more errors are shown", file.path.display());
        Ok(())
    }

    /// Names a case and chooses its points.
    fn expand(&self, file: &mut OpenFile, index: usize, value: &Value) -> Result<Case, Problem> {
        let Some(mut template) = value.as_object().cloned() else {
            return Err(Problem::at("", "a case must be a mapping with a `name` and an `op`"));
        };
        let spec: CaseSpec = typed(value)?;
        let definition = find_operation(&spec, &self.common.registry)?;
        let name = &spec.name;
        require!(!name.trim().is_empty(), "name", "a case needs a name");
        let id = CaseId { op: definition.map_or(CUSTOM, |definition| definition.name).into(), name: id_text(name) };
        if let Some(first) = self.by_id.get(&id) {
            let message = format!("duplicate case name `{name}`: the first is at {}", first.locate("name"));
            return Err(Problem::at("name", message));
        }
        require!(file.names.insert(name.clone()), "name", "duplicate case name `{name}` in this file");

        let mut inputs: Vec<String> = spec.inputs.keys().cloned().collect();
        inputs.extend(definition.into_iter().flat_map(input_names).map(String::from));
        let matrix = Matrix::parse(&spec, inputs)?;
        let choices = matrix.choices(spec.combine)?;
        template.retain(|key, _| !SPENT_KEYS.contains(&key.as_str()));
        let template = Value::Object(template);
        let size = count_nodes(&template) + spec.matrix.values().map(largest_entry).sum::<usize>();
        require!(
            size * choices.len() <= limits::EXPANDED_NODES,
            "matrix",
            "{} points of {size} values each are over the limit: move inline values to a file",
            choices.len()
        );
        Ok(Case {
            id,
            tier: spec.tier,
            file: file.path.into(),
            index,
            document: file.document.clone(),
            common: self.common.clone(),
            template,
            matrix,
            choices,
        })
    }

    /// Resolves every point, and keeps the case's digest and warnings.
    fn validate(&mut self, file: &OpenFile, case: &Case) -> Result<(), Problem> {
        let mut digests = Vec::new();
        let mut usage = Usage::default();
        let mut has_check = false;
        for index in 0..case.len() {
            let point = case.try_point(index)?;
            has_check |= !point.variants.is_empty() || point.judge.known_answers().is_some();
            usage.add(&point);
            digests.push(point.definition_digest());
        }
        require!(has_check, "variants", "none of these variants applies to any point, so the case would check nothing");
        usage.check_matrix(&case.matrix)?;
        if let Some(params) = case.template["params"].as_object() {
            let warnings = usage.warnings(params.keys());
            self.warnings.extend(warnings.into_iter().map(|warning| file.describe(case.index, warning)));
        }
        digests.sort();
        self.digests.push(Digest::default().add(case.tier.name()).add(digests.concat()).hex());
        Ok(())
    }
}

/// The start of a suite's digest: this version, and its kernels.
pub fn digest_of_kernels() -> Result<Digest> {
    let mut digest = Digest::default();
    digest.add(env!("CARGO_PKG_VERSION"));
    for kernel in Folder::KERNELS.list(Path::new(""), &["cl", "h"])? {
        digest.add(Folder::KERNELS.read_text(&kernel)?.replace("\r\n", "\n"));
    }
    Ok(digest)
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let items = value.as_array().into_iter().flatten();
    let fields = value.as_object().into_iter().flat_map(|fields| fields.values());
    items.chain(fields)
}

fn count_nodes(value: &Value) -> usize {
    1 + value.as_str().map_or(0, |text| text.len() / 32) + children(value).map(count_nodes).sum::<usize>()
}

fn largest_entry(axis: &Value) -> usize {
    children(axis).map(count_nodes).max().unwrap_or(0)
}
