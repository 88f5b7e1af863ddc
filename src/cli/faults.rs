use super::{Exit, without_device};
use crate::case::{Suite, Tier};
use crate::faults::{Campaign, Finding, Score};
use crate::paths::Shortener;
use crate::registry::Registry;
use crate::report::{FaultScope, write_faults};
use crate::session::DeviceOptions;
use crate::store::RunFolder;
use crate::terminal::{complain, progress_bar, say};
use anyhow::Result;
use std::path::PathBuf;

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
    let Options { paths, tier, filter, mutants, seed, .. } = &options;
    let campaign = Campaign::new(*mutants, *seed, filter, options.catches)?;
    if options.list {
        campaign.faults.iter().for_each(|fault| say!("{:<36} {:<10} {}", fault.name, fault.kind, fault.about));
        return Ok(Exit::Fine);
    }
    let suite = Suite::load(paths, registry)?;
    let device_set = options.devices.device_set()?;
    if device_set.selected.is_empty() {
        return Ok(without_device(&device_set));
    }
    let devices = Campaign::safe_devices(&device_set)?;
    let folder = RunFolder::claim(options.out.as_deref(), &[])?;
    folder.ensure_no_run()?;

    let bar = progress_bar("faults", campaign.faults.len());
    let findings =
        campaign.run(&suite, *tier, &devices, options.devices.timeout, options.devices.jobs(), |finding| {
            bar.suspend(|| print(finding));
            bar.inc(1);
        })?;
    bar.finish_and_clear();

    let score @ Score { caught, survived, others } = Score::of(&findings);
    let share = 100.0 * caught as f64 / (caught + survived).max(1) as f64;
    say!("{caught} caught ({share:.1}%), {survived} survived, {others} do not build or apply");
    let scope = FaultScope {
        drivers: devices.iter().map(|device| device.info.driver()).collect(),
        paths: paths.iter().map(|path| Shortener::here().shortened(path.display())).collect(),
        tier: *tier,
        filters: filter,
        mutant_seed: mutants.map(|_| *seed),
    };
    write_faults(&findings, &scope, &folder.path)?;
    say!("Report: {}", folder.path.join("index.html").display());
    device_set.problems.iter().for_each(|problem| complain("FAILED:", problem));
    Ok(score.exit(&device_set.problems))
}

fn print(finding: &Finding) {
    let cases = Vec::from_iter(finding.catches.iter().map(|catch| catch.case.as_str())).join(", ");
    say!("{:<14} {:<36} {}", finding.fate, finding.name, if cases.is_empty() { &finding.about } else { &cases });
}
