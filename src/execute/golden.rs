//! The reference's own checks: its golden digests, and the known answers of cases.

use crate::case::Point;
use crate::folder::Folder;
use crate::judge::{Rule, Subject, compare};
use crate::plan::DeviceInfo;
use crate::record::{Failure, Record, Status};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// For each built-in point, the digests of its inputs and outputs.
#[derive(Default)]
pub struct Golden(pub BTreeMap<String, String>);

impl Golden {
    pub fn read(folder: &Folder) -> Result<Self> {
        let mut digests = BTreeMap::new();
        for file in folder.list(Path::new(""), &["txt"])? {
            let text = folder.read_text(&file)?;
            digests.extend(
                text.lines().filter_map(|line| line.split_once(' ')).map(|(id, digests)| (id.into(), digests.into())),
            );
        }
        Ok(Golden(digests))
    }

    /// One sorted file for each operation.
    pub fn files(&self) -> BTreeMap<PathBuf, String> {
        let mut files = BTreeMap::<PathBuf, String>::new();
        for (id, digests) in &self.0 {
            *files.entry(format!("{}.txt", id.split('/').next().unwrap_or_default()).into()).or_default() +=
                &format!("{id} {digests}\n");
        }
        files
    }

    pub fn entry(point: &Point, subject: &Subject) -> String {
        format!("{} {}", subject.input_digest, point.output_digest(&subject.images()))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceCheck {
    Golden,
    Expect,
}

impl ReferenceCheck {
    pub fn of(point: &Point, is_builtin: bool) -> impl Iterator<Item = Self> + use<> {
        let has_answers = point.task.is_some() && !point.expect.is_empty();
        is_builtin.then_some(Self::Golden).into_iter().chain(has_answers.then_some(Self::Expect))
    }

    fn name(self) -> &'static str {
        if self == Self::Golden { "golden" } else { "expect" }
    }

    pub fn id(self, point: &Point) -> String {
        format!("{}/{}", point.id, self.name())
    }

    pub fn run(self, point: &Point, subject: &Subject, golden: &Golden) -> Result<Record> {
        let (failure, reason) = match self {
            Self::Golden => (None, blindness(point, subject).or_else(|| golden_mismatch(point, subject, golden))),
            Self::Expect => wrong_answer(point, subject)?.unzip(),
        };
        Ok(Record {
            id: self.id(point),
            device: DeviceInfo::REFERENCE.into(),
            op: point.op.into(),
            variant: self.name().into(),
            math: "strict".into(),
            status: if reason.is_some() { Status::Fail } else { Status::Pass },
            reason: reason.unwrap_or_default(),
            input_digest: subject.input_digest.clone(),
            output_digest: point.output_digest(&subject.images()),
            failure: failure.map(Box::new),
            ..Record::default()
        })
    }
}

/// A point whose outputs are constant would pass with almost any kernel.
pub fn blindness(point: &Point, subject: &Subject) -> Option<String> {
    let outputs = || point.outputs.keys().map(|name| subject.expected(name));
    let is_blind = !point.constant_output
        && outputs().all(|image| image.is_constant())
        && outputs().any(|image| image.shape().len() > 1);
    is_blind.then(|| {
        "the expected output is constant, so this point is blind: change it, or say `constant_output: true`".into()
    })
}

fn golden_mismatch(point: &Point, subject: &Subject, golden: &Golden) -> Option<String> {
    match (golden.0.get(&point.id), Golden::entry(point, subject)) {
        (None, _) => Some("this point has no golden digest: `clconform golden update` adds it".into()),
        (Some(stored), now) if *stored == now => None,
        (Some(stored), now) if stored.starts_with(&subject.input_digest) => {
            Some(format!("the reference's output has changed: {stored} is now {now}"))
        }
        (Some(stored), now) => Some(format!("the point's input has changed: {stored} is now {now}")),
    }
}

fn wrong_answer(point: &Point, subject: &Subject) -> Result<Option<(Failure, String)>> {
    for (name, (source, tolerance)) in &point.expect {
        let rule = Rule { expected: source.load()?.cropped().into(), tolerance: Some(*tolerance), nan_payloads: false };
        let comparison = compare(&rule, subject.expected(name));
        if let Some(mismatches) = comparison.mismatches {
            return Ok(Some(Failure::of_values(name, &rule, subject.expected(name), comparison.differing, mismatches)));
        }
    }
    Ok(None)
}
