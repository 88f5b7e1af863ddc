//! The page of `clconform faults`.

use super::site::Site;
use crate::case::Tier;
use crate::faults::Finding;
use crate::folder::write_file;
use crate::store::RunInfo;
use anyhow::Result;
use minijinja::context;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Which faults were tried, on what, and with which cases.
#[derive(Serialize)]
pub struct FaultScope<'a> {
    pub drivers: Vec<String>,
    pub paths: &'a [PathBuf],
    pub tier: Tier,
    pub filters: &'a [String],
    /// Present if mutants took the catalogue's place.
    pub mutant_seed: Option<u64>,
}

pub fn write_faults(findings: &[Finding], scope: &FaultScope, out: &Path) -> Result<()> {
    write_file(&out.join("faults.json"), serde_json::to_vec_pretty(findings)?)?;
    let command = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    let values = context! { findings, scope, command, date => RunInfo::now(), version => env!("CARGO_PKG_VERSION") };
    Site::new(out)?.write("index.html", "faults.html", values)
}
