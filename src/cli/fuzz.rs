use super::{Exit, without_device};
use crate::execute::Shard;
use crate::fuzz::{Campaign, Limits, Programs, Seeds};
use crate::registry::Registry;
use crate::session::{CaseOptions, DeviceOptions, RunOptions, Session, Setup, Start, conclude, seconds};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

const USUAL_PROGRAMS: u32 = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// How many programs to try, over all shards [default: 1000, or with --for as many as time allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    programs: Option<u32>,
    /// Start no program after this long, such as 90s, 10m or 8h
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// Chooses the programs. No two seeds share one
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Try just the program with this `seed=` in its id, to cut it down; may repeat
    #[arg(long, value_name = "SEED", conflicts_with_all = ["programs", "time", "seed"])]
    only: Vec<u64>,
    /// Try sequences of API calls in place of programs. Without it, one follows every tenth program
    #[arg(long)]
    sequences: bool,
    /// The run folder [default: a new one in reports/, which reports/latest then points to]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Stop cutting one failing program down after this long
    #[arg(long, value_name = "TIME", default_value = "90s", value_parser = duration)]
    shrink_for: Duration,
    /// A file of known failures; may repeat
    #[arg(long, value_name = "FILE")]
    waivers: Vec<PathBuf>,
    #[command(flatten)]
    devices: DeviceOptions,
}

/// A plain number is seconds.
fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("s", 1), ("m", 60), ("h", 3600), ("", 1)];
    let with_unit = |(unit, factor): (&str, u32)| Some(seconds(text.strip_suffix(unit)?).ok()? * factor);
    units.into_iter().find_map(with_unit).ok_or("expected a time such as 90s, 10m or 8h")
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let count = options.programs.or(options.time.is_none().then_some(USUAL_PROGRAMS));
    let limits =
        Limits { time: options.time, shrinking: options.shrink_for, shrinks_known_bugs: !options.only.is_empty() };
    let seeds = if options.only.is_empty() {
        Seeds::of_campaign(options.seed, count, options.sequences)
    } else {
        Seeds::these(options.only, options.sequences)
    };
    let programs = Programs::new(seeds, limits.time.is_some(), registry)?;
    let run_options = RunOptions {
        cases: CaseOptions { paths: vec![programs.planned_file()?], ..CaseOptions::default() },
        out: options.out,
        repeat: 1,
        shard: options.shard,
        waivers: options.waivers,
        // No program comes twice, so a driver's cache would only fill the disk.
        devices: DeviceOptions { no_driver_cache: true, ..options.devices },
        ..RunOptions::default()
    };
    let setup = Setup::new(run_options, registry)?;
    if setup.lacks_device() {
        return Ok(without_device(&setup.device_set));
    }
    setup.device_set.warnings.iter().for_each(crate::terminal::warn);
    let session = Session::start(&setup, Start::Replacing)?;
    session.stop_on_interrupt()?;
    let campaign = Campaign::new(&session, programs, limits);
    let assessment = campaign.run()?;
    let exit = conclude(&assessment, &session.folder)?;
    campaign.print_findings();
    Ok(exit)
}

#[test]
fn a_time_takes_a_unit() {
    let parsed =
        ["90", "90s", "1.5m", "8h", "m", "-1s", "2d"].map(|text| duration(text).ok().map(|time| time.as_secs()));
    assert_eq!(parsed, [Some(90), Some(90), Some(90), Some(28_800), None, None, None]);
}
