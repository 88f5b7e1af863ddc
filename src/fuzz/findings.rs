//! The findings of a campaign, each written to its folder as soon as it is made.

use super::cause::Cause;
use super::sequences::ShrunkSequence;
use super::shrinking::Shrunk;
use crate::case::Suite;
use crate::digest::stable_hash;
use crate::driver::Device;
use crate::execute::WorkerSlot;
use crate::folder::write_file;
use crate::record::Record;
use crate::registry::Registry;
use crate::report::fuzz::{FOLDER, Finding, write_list};
use crate::session::DeviceOptions;
use crate::shrink::{Export, Shrinker, other_devices};
use crate::written::Written;
use anyhow::Result;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

pub struct Findings {
    /// The run's folder.
    out: PathBuf,
    known: Mutex<Vec<Known>>,
}

struct Known {
    finding: Finding,
    /// A sequence of calls has none.
    cause: Option<Cause>,
    /// The small programs, by their seeds.
    sources: BTreeMap<u64, String>,
}

impl Known {
    fn is_shared_by(&self, cause: &Cause) -> bool {
        self.cause.as_ref().is_some_and(|own| own.is_shared_by(cause))
    }
}

impl Findings {
    pub fn new(out: PathBuf) -> Self {
        Findings { out, known: Mutex::default() }
    }

    pub fn list(&self) -> Vec<Finding> {
        self.known.lock().unwrap().iter().map(|known| known.finding.clone()).collect()
    }

    pub fn write_list(&self) -> Result<()> {
        // The lock is held, so that two threads do not write at once.
        let known = self.known.lock().unwrap();
        write_list(known.iter().map(|known| known.finding.clone()).collect(), &self.out)
    }

    /// Whether a program that is still being cut down is already no more than one of the device's findings.
    pub fn cover(&self, device: &str, cause: &Cause) -> bool {
        self.known.lock().unwrap().iter().any(|known| known.finding.device == device && known.is_shared_by(cause))
    }

    /// Returns the finding that the program belongs to, and whether it is a new one.
    pub fn add(
        &self,
        shrunk: &Shrunk,
        record: &Record,
        device: &Device,
        options: &DeviceOptions,
        registry: &Registry,
    ) -> Result<(Finding, bool)> {
        let finding = self.file_under_its_cause(shrunk, record, device);
        let (folder, is_new) = (format!("{FOLDER}/{}", finding.folder), finding.programs.len() == 1);
        let written = Written::of_report(&self.out);
        if is_new {
            reproducer(shrunk, &record.id.to_string(), device, options, registry)?.write(&written, &folder)?;
        }
        // An export clears its folder, where another thread may have put a program meanwhile.
        for known in self.known.lock().unwrap().iter().filter(|known| known.finding.folder == finding.folder) {
            for (seed, source) in known.sources.iter().filter(|(seed, _)| is_new || **seed == shrunk.seed) {
                written.write(&format!("{folder}/{seed}.cl"), source)?;
            }
        }
        self.write_list()?;
        Ok((finding, is_new))
    }

    /// As [`Self::add`]. Sequences belong together if they fail alike and the same functions are left in them.
    pub fn add_sequence(&self, ShrunkSequence { finding, export, .. }: &ShrunkSequence) -> Result<(Finding, bool)> {
        let mut all = self.known.lock().unwrap();
        let added = if let Some(known) = all.iter_mut().find(|known| known.finding.is_same_as(finding)) {
            known.finding.programs.extend(finding.programs.clone());
            (known.finding.clone(), false)
        } else {
            export.write(&Written::of_report(&self.out), &format!("{FOLDER}/{}", finding.folder))?;
            all.push(Known { finding: finding.clone(), cause: None, sources: BTreeMap::new() });
            (finding.clone(), true)
        };
        drop(all);
        self.write_list()?;
        Ok(added)
    }

    fn file_under_its_cause(&self, shrunk: &Shrunk, record: &Record, device: &Device) -> Finding {
        let bug = shrunk.cause.known_bug(&device.info);
        let mut all = self.known.lock().unwrap();
        let is_same = |known: &&mut Known| {
            let is_alike = if bug.is_some() { known.finding.bug == bug } else { known.is_shared_by(&shrunk.cause) };
            known.finding.device == record.device && is_alike
        };
        if let Some(known) = all.iter_mut().find(is_same) {
            known.finding.programs.push(record.id.to_string());
            known.sources.insert(shrunk.seed, shrunk.solved.program.source());
            return known.finding.clone();
        }
        let finding = Finding {
            device: record.device.clone(),
            programs: vec![record.id.to_string()],
            folder: format!("{}-{}", record.device, shrunk.seed),
            outcome: shrunk.outcome.clone(),
            source: shrunk.solved.program.source(),
            constructs: shrunk.cause.telling_constructs().into_iter().map(String::from).collect(),
            is_smallest: shrunk.cause.is_smallest,
            is_sequence: false,
            passes_unoptimised: shrunk.passes_unoptimised,
            bug,
        };
        let sources = BTreeMap::from([(shrunk.seed, finding.source.clone())]);
        all.push(Known { finding: finding.clone(), cause: Some(shrunk.cause.clone()), sources });
        finding
    }
}

/// Hands the small program to `shrink` as a user's case, for `case.yaml`, `repro.c` and `report.txt`.
fn reproducer(
    shrunk: &Shrunk,
    id: &str,
    device: &Device,
    options: &DeviceOptions,
    registry: &Registry,
) -> Result<Export> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("case.yaml");
    let case = shrunk.solved.as_case(&format!("program_{}", shrunk.seed), &device.info);
    write_file(&file, json!({"cases": [case]}).to_string())?;
    let suite = Suite::load(&[file], registry)?;
    let point = suite.cases[0].point(0);
    let others = other_devices(&[device], &options.driver, options.driver.is_empty(), options.timeout);
    let mut shrinker = Shrinker {
        case: &suite.cases[0],
        variant: &point.variants[0],
        math: shrunk.solved.program.math,
        slot: WorkerSlot::new(device, options.timeout),
        oracle: None,
        others: others.iter().map(|other| WorkerSlot::new(other, options.timeout)).collect(),
        fault: None,
        salt: stable_hash(id),
    };
    let tried = shrinker.start(0)?;
    shrinker.export(id, &tried)
}
