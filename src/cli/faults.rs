use super::{Exit, without_device};
use crate::case::{Suite, Tier};
use crate::execute::{Runner, in_parallel};
use crate::faults::{Detection, Fault, FaultSearch, Finding, mutants};
use crate::plan::DeviceKind;
use crate::registry::Registry;
use crate::report::{FaultScope, write_faults};
use crate::session::DeviceOptions;
use crate::store::RunFolder;
use crate::terminal::{progress_bar, say};
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct Options {
    /// Case files or folders whose power to measure [default: the built-in suite]
    paths: Vec<PathBuf>,
    /// quick, or full for the full tier's cases as well
    #[arg(long, default_value = "quick")]
    tier: Tier,
    /// Only faults whose name contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Print the faults and stop
    #[arg(long)]
    list: bool,
    /// Try N automatic mutants of the kernels in place of the catalogue
    #[arg(long, value_name = "N")]
    mutants: Option<usize>,
    /// Chooses the mutants
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop looking once this many cases have caught a fault [default: 2, and 1 for mutants]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    catches: Option<u16>,
    /// The folder for the report [default: a new one in reports/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let faults = options.selected_faults()?;
    if options.list {
        faults.iter().for_each(|fault| say!("{:<36} {:<10} {}", fault.name, fault.kind, fault.about));
        return Ok(Exit::Fine);
    }
    let suite = Suite::load(&options.paths, registry)?;
    let device_set = options.devices.device_set()?;
    if device_set.selected.is_empty() {
        return Ok(without_device(&device_set));
    }
    // Faults hang and write out of bounds, which can take a GPU's machine down.
    let selected = device_set.selected.iter().map(|&index| &device_set.found[index]);
    let devices = Vec::from_iter(selected.filter(|device| device.info.kind == DeviceKind::Cpu));
    ensure!(!devices.is_empty(), "faults are injected on CPU devices only: install or select one, such as PoCL");
    let folder = RunFolder::claim(options.out.as_deref(), &[])?;
    folder.ensure_no_run()?;

    let mut points = Vec::new();
    for case in suite.cases_in(options.tier) {
        points.extend(case.points().map(|point| (&**case, point)));
    }
    let searches = devices.iter().map(|device| FaultSearch::new(Runner::new(device, options.devices.timeout), &points));
    let findings = pursue_all(faults, &Vec::from_iter(searches), &options)?;

    let count = |fate| findings.iter().filter(|finding| finding.fate == fate).count();
    let caught = count(Detection::Caught);
    let survived = count(Detection::Survived);
    let share = 100.0 * caught as f64 / (caught + survived).max(1) as f64;
    let others = findings.len() - caught - survived;
    say!("{caught} caught ({share:.1}%), {survived} survived, {others} do not build or apply");
    let drivers = Vec::from_iter(devices.iter().map(|device| device.info.driver()));
    let Options { paths, tier, filter, mutants, seed, .. } = &options;
    let scope = FaultScope { drivers, paths, tier: *tier, filters: filter, mutant_seed: mutants.map(|_| *seed) };
    write_faults(&findings, &scope, &folder.path)?;
    say!("Report: {}", folder.path.join("index.html").display());
    device_set.problems.iter().for_each(|problem| crate::terminal::complain("FAILED:", problem));
    Ok(if survived > 0 || caught == 0 || !device_set.problems.is_empty() { Exit::Failed } else { Exit::Fine })
}

impl Options {
    fn selected_faults(&self) -> Result<Vec<Fault>> {
        let mut faults = if self.mutants.is_some() { mutants(self.seed)? } else { Fault::catalogue()? };
        faults.retain(|fault| self.filter.is_empty() || self.filter.iter().any(|text| fault.name.contains(text)));
        faults.truncate(self.mutants.unwrap_or(usize::MAX));
        ensure!(!faults.is_empty(), "the selection matches no fault");
        Ok(faults)
    }

    fn enough_catches(&self) -> usize {
        self.catches.map_or(if self.mutants.is_some() { 1 } else { 2 }, usize::from)
    }
}

/// Prints a line for each fault as its fate is known, and returns the findings by name.
fn pursue_all(faults: Vec<Fault>, searches: &[FaultSearch], options: &Options) -> Result<Vec<Finding>> {
    let bar = progress_bar("faults", faults.len());
    let findings = Mutex::new(Vec::new());
    in_parallel(faults, options.devices.jobs(), |fault| {
        let mut finding = Finding::of(&fault);
        // A further device gets only what those before it did not catch.
        for search in searches {
            if finding.fate != Detection::Caught {
                search.pursue(&fault, options.enough_catches(), &mut finding)?;
            }
        }
        let cases = Vec::from_iter(finding.catches.iter().map(|catch| catch.case.as_str())).join(", ");
        let detail = if cases.is_empty() { &finding.about } else { &cases };
        bar.suspend(|| say!("{:<14} {:<36} {detail}", finding.fate, finding.name));
        bar.inc(1);
        findings.lock().unwrap().push(finding);
        Ok(())
    })?;
    bar.finish_and_clear();
    let mut findings = findings.into_inner()?;
    findings.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(findings)
}
