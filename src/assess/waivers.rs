//! Failures that are known and accepted.

use crate::folder::Folder;
use crate::plan::DeviceInfo;
use crate::problem::Problem;
use crate::record::{Status, WaiverNote};
use crate::yaml::Document;
use anyhow::{Result, bail};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use wildmatch::WildMatch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "`Document` checks the format, and the rest is for people")]
struct WaiverFile {
    format: Option<u64>,
    about: Option<String>,
    anchors: Option<serde_json::Value>,
    waivers: Vec<Waiver>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Waiver {
    device: String,
    driver_version: Option<String>,
    id: String,
    status: Status,
    kind: Option<crate::record::FailureKind>,
    output_digest: Option<String>,
    reason: String,
    link: Option<String>,
    #[serde(skip)]
    is_builtin: bool,
}

#[derive(Default)]
pub struct Waivers(Vec<Waiver>);

impl Waiver {
    fn covers_device(&self, device: &DeviceInfo) -> bool {
        let matches = |pattern: &str, text: &str| WildMatch::new_case_insensitive(pattern).matches(text);
        [&device.key, &device.name, &device.platform].iter().any(|name| matches(&self.device, name))
            && self.driver_version.as_ref().is_none_or(|pattern| matches(pattern, &device.driver_version))
    }

    fn covers_id(&self, id: &str) -> bool {
        WildMatch::new(&self.id).matches(id)
    }

    fn problem(&self) -> Option<Problem> {
        let is_web_link = |link: &String| link.starts_with("https://") || link.starts_with("http://");
        if self.reason.trim().is_empty() {
            Some(Problem::at("reason", "a waiver needs a reason"))
        } else if !self.status.is_failure() {
            Some(Problem::at("status", "a waiver expects fail, flaky, crash, timeout or error"))
        } else {
            (!self.link.iter().all(is_web_link)).then(|| Problem::at("link", "a link starts with https:// or http://"))
        }
    }
}

impl Waivers {
    pub fn load(files: &[PathBuf], with_builtin: bool) -> Result<Self> {
        let own = files.iter().map(|file| (Folder::CURRENT, file.as_path(), false));
        let mut all = Vec::new();
        let builtin = if with_builtin { Folder::DATA.list(Path::new("waivers"), &["yaml"])? } else { Vec::new() };
        for (folder, file, is_builtin) in own.chain(builtin.iter().map(|file| (Folder::DATA, file.as_path(), true))) {
            let document = Document::read(&folder, file)?;
            for (index, waiver) in document.typed::<WaiverFile>()?.waivers.into_iter().enumerate() {
                if let Some(problem) = waiver.problem() {
                    bail!(document.describe(&problem.under(&format!("waivers.{index}"))));
                }
                all.push(Waiver { is_builtin, ..waiver });
            }
        }
        Ok(Waivers(all))
    }

    /// The waiver for a check, preferring one that expects its status. The reference can never be waived.
    pub fn find(&self, device: &DeviceInfo, id: &str, status: Status) -> Option<WaiverNote> {
        let covering = self
            .0
            .iter()
            .filter(|waiver| !device.is_reference() && waiver.covers_device(device) && waiver.covers_id(id));
        let Waiver { id, status, reason, link, .. } = covering.min_by_key(|waiver| waiver.status != status)?;
        Some(WaiverNote { id: id.clone(), status: *status, reason: reason.trim().into(), link: link.clone() })
    }

    /// Warns of the user's waivers that are meant for `device` but match none of its checks.
    pub fn idle<'a>(&self, device: &DeviceInfo, ids: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
        let is_idle = |waiver: &&Waiver| {
            !waiver.is_builtin && waiver.covers_device(device) && !ids.clone().any(|id| waiver.covers_id(id))
        };
        self.0
            .iter()
            .filter(is_idle)
            .map(|waiver| format!("the waiver for `{}` matches no check of this run on {}", waiver.id, device.key))
            .collect()
    }
}
