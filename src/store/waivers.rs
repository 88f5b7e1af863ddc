//! Waiver files: failures and losses that are known and accepted.

use crate::folder::Folder;
use crate::problem::{Problem, require};
use crate::record::{Extent, FailureKind, Phase, Status};
use crate::yaml::Document;
use anyhow::{Result, anyhow};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub struct Waiver {
    /// A pattern for a device's key, name or platform.
    pub device: String,
    pub driver_version: Option<String>,
    pub excuse: Excuse,
}

pub enum Excuse {
    Failure(Box<WaiverNote>),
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
    /// What `clconform accept` saw. With it, `id` is no pattern, and the other keys play no part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub no_worse_than: Option<Extent>,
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
    /// By the id of the check.
    no_worse_than: Option<IndexMap<String, Extent>>,
    reason: String,
    link: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a digest in quotes, or a list of them")]
enum Digests {
    One(String),
    Several(Vec<String>),
}

/// Left blank, these would make a waiver excuse more than its author meant.
const NARROWING_KEYS: [&str; 6] = ["driver_version", "kind", "output_digest", "most_differing", "phase", "message"];

pub fn load_waivers(files: &[PathBuf]) -> Result<Vec<Waiver>> {
    let mut waivers = Vec::new();
    for file in files {
        waivers.extend(read(&Document::read(&Folder::CURRENT, file)?)?);
    }
    Ok(waivers)
}

fn read(document: &Document) -> Result<Vec<Waiver>> {
    let mut waivers = Vec::new();
    for (index, written) in document.typed::<WaiverFile>()?.waivers.into_iter().enumerate() {
        let located = |problem: Problem| anyhow!(document.describe(&problem.under(&format!("waivers.{index}"))));
        ensure_none_blank(&document.value["waivers"][index]).map_err(located)?;
        for excuse in written.excuses().map_err(located)? {
            waivers.push(Waiver {
                device: written.device.clone(),
                driver_version: written.driver_version.clone(),
                excuse,
            });
        }
    }
    Ok(waivers)
}

fn ensure_none_blank(waiver: &serde_json::Value) -> Result<(), Problem> {
    for key in NARROWING_KEYS {
        let is_blank = waiver.get(key).is_some_and(|value| value.is_null());
        require!(!is_blank, key, "`{key}` is blank: give it a value, or leave the key out to excuse any");
    }
    Ok(())
}

impl Written {
    fn excuses(&self) -> Result<Vec<Excuse>, Problem> {
        let reason = self.reason.trim().to_string();
        let link = self.link.clone();
        require!(!reason.is_empty(), "reason", "a waiver needs a reason");
        let is_web_link = |link: &String| link.starts_with("https://") || link.starts_with("http://");
        require!(link.iter().all(is_web_link), "link", "a link starts with https:// or http://");
        let Some(checks) = &self.no_worse_than else { return Ok(vec![self.excuse(reason, link)?]) };
        require!(
            !self.describes_failure() && self.capability.is_none(),
            "no_worse_than",
            "`no_worse_than` stands in place of `id`, `status` and the keys that describe a failure"
        );
        let note = WaiverNote { reason, link, ..WaiverNote::default() };
        let pin = |(id, extent): (&String, &Extent)| {
            let pinned = WaiverNote {
                id: id.clone(),
                status: extent.status,
                no_worse_than: Some(extent.clone()),
                ..note.clone()
            };
            Excuse::Failure(Box::new(pinned))
        };
        Ok(checks.iter().map(pin).collect())
    }

    fn describes_failure(&self) -> bool {
        let names_checks = self.id.is_some() || self.status.is_some();
        names_checks || self.phase.is_some() || self.message.is_some() || self.describes_output()
    }

    fn excuse(&self, reason: String, link: Option<String>) -> Result<Excuse, Problem> {
        if let Some(capability) = self.capability.clone() {
            require!(
                !self.describes_failure(),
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
        Ok(Excuse::Failure(Box::new(WaiverNote {
            id,
            status,
            reason,
            link,
            kind,
            output_digests,
            most_differing,
            phase,
            message,
            no_worse_than: None,
        })))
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
            ("id: a, status: fail, output_digest: ", "`output_digest` is blank"),
            ("id: a, status: fail, most_differing: ~", "`most_differing` is blank"),
            ("id: a, no_worse_than: {}", "in place of"),
            ("capability: fp64, id: a", "in place of"),
        ];
        for (keys, message) in table {
            let document =
                Document::parse("w.yaml".into(), format!("waivers: [{{device: d, reason: r, {keys}}}]")).unwrap();
            let error = read(&document).err().expect(keys).to_string();
            assert!(error.starts_with("w.yaml:1:") && error.contains(message), "{error}");
        }
    }
}
