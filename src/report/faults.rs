//! The page of `clconform faults`.

use super::site::Site;
use crate::case::Tier;
use crate::faults::Finding;
use crate::store::{RunInfo, command_line};
use crate::written::Written;
use anyhow::Result;
use minijinja::context;
use serde::Serialize;
use std::path::Path;

/// Which faults were tried, on what, and with which cases.
#[derive(Serialize)]
pub struct FaultScope<'a> {
    pub drivers: Vec<String>,
    pub paths: Vec<String>,
    pub tier: Tier,
    pub filters: &'a [String],
    /// Present if mutants took the catalogue's place.
    pub mutant_seed: Option<u64>,
}

pub fn write_faults(findings: &[Finding], scope: &FaultScope, out: &Path) -> Result<()> {
    Written::of_report(out).write(Finding::FILE, serde_json::to_vec_pretty(findings)?)?;
    let command = command_line();
    let values = context! { findings, scope, command, date => RunInfo::now(), version => env!("CARGO_PKG_VERSION") };
    Site::new(out)?.write("index.html", "faults.html", values)
}
