//! Writes the waiver file of `clconform accept`.

use crate::folder::write_file;
use crate::record::Extent;
use crate::record::Record;
use anyhow::{Result, ensure};
use serde_json::to_string as quoted;
use std::path::Path;

/// The failures of one bug or group, each accepted for as long as it gets no worse.
pub struct PinnedWaiver<'a> {
    pub device: &'a str,
    pub reason: String,
    pub link: Option<&'a str>,
    pub records: Vec<&'a Record>,
}

/// Each check has one line, in JSON, so that the file stays short enough to review.
pub fn write_pinned_waivers(waivers: &[PinnedWaiver], file: &Path) -> Result<()> {
    ensure!(
        !file.exists(),
        "{} exists, so it is left alone: choose another --out, and give both files to --waivers",
        file.display()
    );
    let mut text = format!("format: {}\nwaivers:\n", crate::yaml::FORMAT);
    for PinnedWaiver { device, reason, link, records } in waivers {
        text += &format!("  - device: {}\n    reason: {}\n", quoted(device)?, quoted(reason)?);
        if let Some(link) = link {
            text += &format!("    link: {}\n", quoted(link)?);
        }
        text += "    no_worse_than:\n";
        for record in records {
            text += &format!("      {}: {}\n", quoted(&record.id)?, quoted(&Extent::of(record))?);
        }
    }
    write_file(file, text)
}
