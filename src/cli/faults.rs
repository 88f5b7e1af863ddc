use super::{Exit, without_device};
use crate::case::{Suite, Tier};
use crate::execute::{Runner, in_parallel};
use crate::faults::{Fate, Fault, Finding, Hunt, mutants};
use crate::ops::Registry;
use crate::plan::DeviceKind;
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
    let mut faults = if options.mutants.is_some() { mutants(options.seed)? } else { Fault::catalogue()? };
    faults.retain(|fault| options.filter.is_empty() || options.filter.iter().any(|text| fault.name.contains(text)));
    faults.truncate(options.mutants.unwrap_or(usize::MAX));
    ensure!(!faults.is_empty(), "the selection matches no fault");
    if options.list {
        faults.iter().for_each(|fault| say!("{:<36} {:<10} {}", fault.name, fault.kind, fault.about));
        return Ok(Exit::Fine);
    }
    let (suite, fleet) = (Suite::load(&options.paths, registry)?, options.devices.fleet()?);
    // Faults hang and write out of bounds, which can take a GPU's machine down.
    let devices = Vec::from_iter(
        fleet.selected.iter().map(|&index| &fleet.found[index]).filter(|device| device.info.kind == DeviceKind::Cpu),
    );
    ensure!(
        !devices.is_empty() || fleet.selected.is_empty(),
        "faults are injected on CPU devices only: install or select one, such as PoCL"
    );
    if devices.is_empty() {
        return Ok(without_device(&fleet));
    }
    let folder = RunFolder::claim(options.out.as_deref(), &[])?;
    folder.ensure_no_run()?;
    let points =
        Vec::from_iter(suite.cases_in(options.tier).flat_map(|case| case.points().map(|point| (&**case, point))));
    let hunts =
        Vec::from_iter(devices.iter().map(|device| Hunt::new(Runner::new(device, options.devices.timeout), &points)));
    let enough = options.catches.map_or(if options.mutants.is_some() { 1 } else { 2 }, usize::from);

    let (bar, findings) = (progress_bar("faults", faults.len()), Mutex::new(Vec::new()));
    in_parallel(faults, options.devices.jobs(), |fault| {
        let mut finding = Finding::of(&fault);
        // A further device gets only what those before it did not catch.
        for hunt in &hunts {
            if finding.fate != Fate::Caught {
                hunt.pursue(&fault, enough, &mut finding)?;
            }
        }
        let cases = Vec::from_iter(finding.catches.iter().map(|catch| catch.case.as_str())).join(", ");
        bar.suspend(|| {
            say!("{:<14} {:<36} {}", finding.fate, finding.name, if cases.is_empty() { &finding.about } else { &cases })
        });
        bar.inc(1);
        findings.lock().unwrap().push(finding);
        Ok(())
    })?;
    bar.finish_and_clear();

    let mut findings = findings.into_inner()?;
    findings.sort_by(|a, b| a.name.cmp(&b.name));
    let [caught, survived] =
        [Fate::Caught, Fate::Survived].map(|fate| findings.iter().filter(|finding| finding.fate == fate).count());
    let (share, others) =
        (100.0 * caught as f64 / (caught + survived).max(1) as f64, findings.len() - caught - survived);
    say!("{caught} caught ({share:.1}%), {survived} survived, {others} do not build or apply");
    crate::report::write_faults(
        &findings,
        &Vec::from_iter(devices.iter().map(|device| device.info.driver())),
        &folder.path,
    )?;
    say!("Report: {}", folder.path.join("index.html").display());
    fleet.problems.iter().for_each(|problem| crate::terminal::complain("FAILED:", problem));
    Ok(if survived > 0 || caught == 0 || !fleet.problems.is_empty() { Exit::Failed } else { Exit::Fine })
}
