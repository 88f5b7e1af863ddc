//! The reference's own checks: its golden digests, and the known answers of cases.

use crate::case::Point;
use crate::folder::Folder;
use crate::judge::{FailureReport, PointData, Rule, compare, wrong_values};
use crate::plan::DeviceInfo;
use crate::record::{Aspect, CheckId, PointId, Record, Status};
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// For each built-in point, the digests of its inputs and outputs.
#[derive(Default)]
pub struct Golden(pub BTreeMap<PointId, String>);

impl Golden {
    pub fn read(folder: &Folder) -> Result<Self> {
        let mut golden = Golden::default();
        for file in folder.list(Path::new(""), &["txt"])? {
            for (id, digests) in folder.read_text(&file)?.lines().filter_map(|line| line.split_once(' ')) {
                golden.0.insert(id.parse().map_err(|why| anyhow!("{}: {why}", file.display()))?, digests.into());
            }
        }
        Ok(golden)
    }

    /// One sorted file for each operation.
    pub fn files(&self) -> BTreeMap<PathBuf, String> {
        let mut lines: Vec<(String, &String, &String)> =
            self.0.iter().map(|(id, digests)| (id.to_string(), &id.case.op, digests)).collect();
        lines.sort();
        let mut files = BTreeMap::<PathBuf, String>::new();
        for (id, op, digests) in lines {
            *files.entry(format!("{op}.txt").into()).or_default() += &format!("{id} {digests}\n");
        }
        files
    }

    pub fn entry(point: &Point, point_data: &PointData) -> String {
        format!("{} {}", point_data.input_digest, point.output_digest(&point_data.images()))
    }

    fn mismatch(&self, point: &Point, point_data: &PointData) -> Option<String> {
        let now = Golden::entry(point, point_data);
        match self.0.get(&point.id) {
            None => Some("this point has no golden digest: `clconform golden update` adds it".into()),
            Some(stored) if *stored == now => None,
            Some(stored) if stored.starts_with(&point_data.input_digest) => {
                Some(format!("the reference's output has changed: {stored} is now {now}"))
            }
            Some(stored) => Some(format!("the point's input has changed: {stored} is now {now}")),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReferenceCheck {
    Golden,
    Expect,
}

impl ReferenceCheck {
    pub fn of(point: &Point, is_builtin: bool) -> Vec<Self> {
        let mut checks = Vec::new();
        if is_builtin {
            checks.push(Self::Golden);
        }
        if point.judge.is_op() && point.judge.known_answers().is_some() {
            checks.push(Self::Expect);
        }
        checks
    }

    pub fn id(self, point: &Point) -> CheckId {
        let aspect = match self {
            Self::Golden => Aspect::Golden,
            Self::Expect => Aspect::Expect,
        };
        CheckId { point: point.id.clone(), aspect }
    }

    pub fn run(self, point: &Point, point_data: &PointData, golden: &Golden) -> Result<Record> {
        let mut record = Record::new(self.id(point), DeviceInfo::REFERENCE, Status::Pass);
        record.input_digest.clone_from(&point_data.input_digest);
        record.output_digest = point.output_digest(&point_data.images());
        let reason = match self {
            Self::Golden => blindness(point, point_data).or_else(|| golden.mismatch(point, point_data)),
            Self::Expect => wrong_answer(point, point_data)?.map(|FailureReport { failure, reason }| {
                record.failures = vec![failure];
                reason
            }),
        };
        Ok(match reason {
            Some(reason) => Record { status: Status::Fail, reason, ..record },
            None => record,
        })
    }
}

/// A point whose outputs are constant would pass with almost any kernel.
pub fn blindness(point: &Point, point_data: &PointData) -> Option<String> {
    let outputs: Vec<_> = point.outputs.keys().map(|name| point_data.expected(name)).collect();
    let is_constant = outputs.iter().all(|image| image.is_constant());
    let has_several_values = outputs.iter().any(|image| image.shape().len() > 1);
    if is_constant && has_several_values && !point.constant_output {
        return Some(
            "the expected output is constant, so this point is blind: change it, or say `constant_output: true`".into(),
        );
    }
    None
}

fn wrong_answer(point: &Point, point_data: &PointData) -> Result<Option<FailureReport>> {
    for (name, (source, tolerance)) in point.judge.known_answers().into_iter().flatten() {
        let rule = Rule { expected: source.load()?.cropped().into(), tolerance: Some(*tolerance), nan_payloads: false };
        let comparison = compare(&rule, point_data.expected(name));
        if let Some(mismatches) = comparison.mismatches {
            return Ok(Some(wrong_values(name, &rule, point_data.expected(name), comparison.differing, mismatches)));
        }
    }
    Ok(None)
}
