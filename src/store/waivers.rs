//! Waiver files: failures and losses that are known and accepted.

use crate::folder::Folder;
use crate::problem::{Problem, require};
use crate::record::{FailureKind, Phase, Status};
use crate::yaml::Document;
use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub struct Waiver {
    /// A pattern for a device's key, name or platform.
    pub device: String,
    pub driver_version: Option<String>,
    pub excuse: Excuse,
    pub is_builtin: bool,
}

pub enum Excuse {
    Failure(WaiverNote),
    Loss(AcceptedLoss),
}

/// Which checks may fail, and in what way. Failing in another way is a failure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaiverNote {
    pub id: String,
    pub status: Status,
    pub reason: String,
    pub link: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<FailureKind>,
    /// The wrong outputs that are excused. With none, any is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub output_digests: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_differing: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    /// A pattern for the record's reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AcceptedLoss {
    /// A pattern for a capability's name.
    pub capability: String,
    pub reason: String,
    pub link: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "`Document` checks the format, and the rest is for people")]
struct WaiverFile {
    format: Option<u64>,
    about: Option<String>,
    anchors: Option<serde_json::Value>,
    waivers: Vec<Written>,
}

/// A waiver as a file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    device: String,
    driver_version: Option<String>,
    id: Option<String>,
    status: Option<Status>,
    kind: Option<FailureKind>,
    output_digest: Option<Digests>,
    most_differing: Option<usize>,
    phase: Option<Phase>,
    message: Option<String>,
    capability: Option<String>,
    reason: String,
    link: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a digest in quotes, or a list of them")]
enum Digests {
    One(String),
    Several(Vec<String>),
}

/// The user's files come first, so that their reasons are the ones shown.
pub fn load_waivers(files: &[PathBuf], with_builtin: bool) -> Result<Vec<Waiver>> {
    let mut waivers = Vec::new();
    for file in files {
        waivers.extend(read(&Document::read(&Folder::CURRENT, file)?, false)?);
    }
    if with_builtin {
        for file in Folder::DATA.list(Path::new("waivers"), &["yaml"])? {
            waivers.extend(read(&Document::read(&Folder::DATA, &file)?, true)?);
        }
    }
    Ok(waivers)
}

fn read(document: &Document, is_builtin: bool) -> Result<Vec<Waiver>> {
    let mut waivers = Vec::new();
    for (index, written) in document.typed::<WaiverFile>()?.waivers.into_iter().enumerate() {
        let located = |problem: Problem| anyhow!(document.describe(&problem.under(&format!("waivers.{index}"))));
        let excuse = written.excuse().map_err(located)?;
        waivers.push(Waiver { device: written.device, driver_version: written.driver_version, excuse, is_builtin });
    }
    Ok(waivers)
}

impl Written {
    fn excuse(&self) -> Result<Excuse, Problem> {
        let reason = self.reason.trim().to_string();
        let link = self.link.clone();
        require!(!reason.is_empty(), "reason", "a waiver needs a reason");
        let is_web_link = |link: &String| link.starts_with("https://") || link.starts_with("http://");
        require!(link.iter().all(is_web_link), "link", "a link starts with https:// or http://");
        if let Some(capability) = self.capability.clone() {
            let names_checks =
                self.id.is_some() || self.status.is_some() || self.phase.is_some() || self.message.is_some();
            require!(
                !names_checks && !self.describes_output(),
                "capability",
                "`capability` stands in place of `id`, `status` and the keys that describe a failure"
            );
            return Ok(Excuse::Loss(AcceptedLoss { capability, reason, link }));
        }
        let id = self.id.clone().ok_or(Problem::at("", "missing key `id`, or `capability` in its place"))?;
        let status = self.status.ok_or(Problem::at("", "missing key `status`"))?;
        require!(status.is_failure(), "status", "a waiver expects fail, flaky, crash, timeout or error");
        require!(
            matches!(status, Status::Fail | Status::Flaky) || !self.describes_output(),
            "status",
            "a check that ends in {status} has no output: describe it by `phase` and `message`"
        );
        let Written { kind, most_differing, phase, .. } = *self;
        let output_digests = self.output_digests()?;
        let message = self.message.clone();
        Ok(Excuse::Failure(WaiverNote {
            id,
            status,
            reason,
            link,
            kind,
            output_digests,
            most_differing,
            phase,
            message,
        }))
    }

    fn describes_output(&self) -> bool {
        self.kind.is_some() || self.output_digest.is_some() || self.most_differing.is_some()
    }

    fn output_digests(&self) -> Result<Vec<String>, Problem> {
        let digests = match &self.output_digest {
            None => return Ok(Vec::new()),
            Some(Digests::One(digest)) => std::slice::from_ref(digest),
            Some(Digests::Several(digests)) => digests,
        };
        let is_digest = |text: &String| text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        require!(
            !digests.is_empty() && digests.iter().all(is_digest),
            "output_digest",
            "a digest has 16 hexadecimal digits: copy it from the record's `output_digest`"
        );
        Ok(digests.iter().map(|digest| digest.to_lowercase()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_in_a_waiver_is_named() {
        let table = [
            ("id: a, status: pass", "expects fail"),
            ("status: fail", "missing key `id`"),
            ("id: a", "missing key `status`"),
            ("id: a, status: crash, kind: values", "has no output"),
            ("id: a, status: fail, output_digest: abc", "16 hexadecimal digits"),
            ("id: a, status: fail, output_digest: []", "16 hexadecimal digits"),
            ("id: a, status: fail, output_digest: 1234567890123456", "in quotes"),
            ("id: a, status: fail, link: 'javascript:x'", "https://"),
            ("capability: fp64, id: a", "in place of"),
        ];
        for (keys, message) in table {
            let document =
                Document::parse("w.yaml".into(), format!("waivers: [{{device: d, reason: r, {keys}}}]")).unwrap();
            let error = read(&document, false).err().expect(keys).to_string();
            assert!(error.starts_with("w.yaml:1:") && error.contains(message), "{error}");
        }
    }

    #[test]
    fn every_builtin_waiver_is_pinned_to_one_version_and_its_own_failure() {
        for waiver in load_waivers(&[], true).unwrap() {
            let Excuse::Failure(note) = waiver.excuse else { panic!("a lost capability is for the user to accept") };
            assert!(waiver.driver_version.is_some_and(|version| !version.contains(['*', '?'])), "{}", note.id);
            let says_more = !note.output_digests.is_empty() || note.most_differing.is_some() || note.message.is_some();
            let names_the_way = if note.status == Status::Fail { note.kind.is_some() } else { note.phase.is_some() };
            assert!(says_more && names_the_way, "{}", note.id);
        }
    }
}
