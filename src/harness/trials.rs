//! The suite as libtest-mimic trials: one for each case on each device.

use super::variables::run_options;
use crate::bench;
use crate::case::{Case, Check};
use crate::cli::Exit;
use crate::digest::stable_hash;
use crate::execute::plan_for;
use crate::ops::Registry;
use crate::plan::{DeviceInfo, Facts};
use crate::record::{Record, Status};
use crate::session::{Session, Setup};
use crate::store::RunFolder;
use crate::terminal::{complain, warn};
use anyhow::{Result, bail};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The trial that answers for what belongs to no case: drivers, required devices and the baseline's leftovers.
const DRIVERS: &str = "drivers";
const BENCH: &str = "bench";

/// One case on a device, by its index among those found, or on the reference.
#[derive(Clone, Copy)]
struct Unit {
    case: &'static Case,
    device: Option<usize>,
    is_all_skips: bool,
}

static SESSION: OnceLock<Session<'static>> = OnceLock::new();

pub fn run(registry: &Registry, paths: Vec<PathBuf>) -> Result<Exit> {
    let (mut arguments, mut options) = (Arguments::from_args(), run_options()?);
    if options.cases.paths.is_empty() {
        options.cases.paths = paths;
    }
    let nextest_run = std::env::var("NEXTEST_RUN_ID").ok();
    if let Some(id) = &nextest_run {
        let parent = options.out.take().unwrap_or(RunFolder::DEFAULT_PARENT.into()).join(format!("nextest-{id}"));
        options.out =
            Some(parent.join(format!(
                "part-{:016x}",
                stable_hash(&format!("{:?} {:?}", options.cases.paths, arguments.filter))
            )));
    }
    arguments.test_threads.get_or_insert(options.devices.jobs());
    // Trials must be 'static, and the process ends with them.
    let setup: &'static Setup = Box::leak(Box::new(Setup::new(options, registry)?));
    let has_no_device = setup.fleet.selected.is_empty() && !setup.options.devices.is_reference_only();
    if has_no_device {
        warn(
            "NO OPENCL DEVICE WAS FOUND, so the device tests are IGNORED and no driver is tested. Install one, such as PoCL; set CLCONFORM_REQUIRE=type:cpu or type:gpu to make this a failure.",
        );
    }

    let units: &'static [(String, Unit)] = units(setup, &arguments).leak();
    let mut trials = vec![Trial::test(DRIVERS, || check_drivers(units))];
    trials.extend(
        units
            .iter()
            .map(|(name, unit)| Trial::ignorable_test(name, || run_unit(*unit)).with_ignored_flag(unit.is_all_skips)),
    );
    let absent = setup.suite.cases_in(setup.options.cases.tier).filter(|_| has_no_device);
    trials.extend(absent.map(|case| {
        Trial::test(format!("no-device::{}", case.id), || Err("there is no OpenCL device".into()))
            .with_ignored_flag(true)
    }));
    // It runs after the others, and is listed so that it can be chosen.
    trials.extend(setup.options.bench.then(|| Trial::test(BENCH, || Ok(()))));

    let chosen: HashSet<String> =
        trials.iter().filter(|trial| !arguments.is_filtered_out(trial)).map(|trial| trial.name().into()).collect();
    // Nextest shows a listed test that has since gone as passed, unless its process fails.
    if chosen.is_empty() && nextest_run.is_some() && arguments.exact && !arguments.list {
        bail!("the test {:?} no longer exists: has its device gone?", arguments.filter.unwrap_or_default());
    }
    if arguments.list || chosen.is_empty() {
        return Ok(if libtest_mimic::run(&arguments, trials).has_failed() { Exit::Failed } else { Exit::Fine });
    }
    let started = Session::start(setup)?;
    let session = SESSION.get_or_init(|| started);
    session.stop_on_interrupt()?;
    let conclusion = libtest_mimic::run(&arguments, trials);
    if chosen.contains(BENCH) {
        bench::run(session, &bench::workloads(setup, None)?)?;
    }

    let (pairs, names) = (setup.device_pairs()?, HashSet::<&String>::from_iter(units.iter().map(|(name, _)| name)));
    let is_wanted = |record: &Record| {
        let now = pairs.iter().find(|(before, _)| *before == record.device).map_or("", |(_, now)| now);
        let name = format!("{now}::{}", record.case_id());
        chosen.contains(if record.is_of_bench() {
            BENCH
        } else if names.contains(&name) {
            &name
        } else {
            DRIVERS
        })
    };
    let assessment = session.finish(is_wanted)?;
    if nextest_run.is_some() {
        // A part is judged on its own records. Completeness and qualification come with `clconform report`.
        let regressions = Vec::from_iter(
            assessment
                .comparison
                .iter()
                .flat_map(|comparison| &comparison.changes)
                .filter(|change| change.is_regression),
        );
        regressions
            .iter()
            .for_each(|change| complain("FAILED:", format!("{}: {} {}", change.kind, change.id, change.detail)));
        let has_failed = conclusion.has_failed()
            || !regressions.is_empty()
            || assessment.run.records.iter().any(|record| record.meaning.fails_the_run());
        return Ok(if has_failed { Exit::Failed } else { Exit::Fine });
    }
    let exit = crate::cli::conclude(&assessment, &session.folder)?;
    Ok(if conclusion.has_failed() && exit == Exit::Fine { Exit::Failed } else { exit })
}

/// Skips are decided here, because nextest shows a test that is skipped while it runs as passed.
fn units(setup: &'static Setup, arguments: &Arguments) -> Vec<(String, Unit)> {
    let mut units = Vec::new();
    for case in setup.suite.cases_in(setup.options.cases.tier) {
        let points = Vec::from_iter(case.points().filter(|point| setup.is_in_shard(&point.id)));
        if points.iter().any(|point| setup.reference_checks(point).next().is_some()) {
            units.push((
                format!("{}::{}", DeviceInfo::REFERENCE, case.id),
                Unit { case, device: None, is_all_skips: false },
            ));
        }
        let checks = Vec::from_iter(points.iter().flat_map(|point| setup.device_checks(point)));
        for &index in setup.fleet.selected.iter().filter(|_| !checks.is_empty()) {
            let device = &setup.fleet.found[index].info;
            let name = format!("{}::{}", device.key, case.id);
            let matters =
                !arguments.exact || arguments.filter.as_ref().is_none_or(|filter| *filter == name || filter == DRIVERS);
            let is_oracle = |check: &Check| {
                check.point.agree_with.as_ref().is_some_and(|selector| setup.fleet.oracle(selector).ok() == Some(index))
            };
            let lacks_denormals = |check: &Check| {
                !device.denormals
                    && crate::judge::Subject::new(check.point).is_ok_and(|subject| subject.needs_denormals(check.point))
            };
            let is_all_skips = matters
                && checks.iter().all(|check| {
                    is_oracle(check) || plan_for(*check, device, &Facts::default()).is_err() || lacks_denormals(check)
                });
            units.push((name, Unit { case, device: Some(index), is_all_skips }));
        }
    }
    // Device after device, so that few workers are alive at once.
    units.sort_by_key(|(_, unit)| unit.device);
    units
}

fn session() -> &'static Session<'static> {
    SESSION.get().expect("the session starts before any trial")
}

fn records_of(Unit { case, device, .. }: Unit) -> Result<Vec<Record>, Failed> {
    let (session, mut records) = (session(), Vec::new());
    let points = Vec::from_iter((0..case.len()).map(|index| (case, index)));
    let ran =
        session.run_points(&points, device.map(|index| &session.runners[index]), device.is_none(), &mut |record| {
            records.push(record.clone())
        });
    ran.map_err(|error| format!("{error:#}"))?;
    if session.is_interrupted() { Err("interrupted".into()) } else { Ok(records) }
}

fn run_unit(unit: Unit) -> Result<Completion, Failed> {
    let records = records_of(unit)?;
    let failures = Vec::from_iter(records.iter().filter(|record| record.meaning.fails_the_run()));
    let lines = Vec::from_iter(
        failures
            .iter()
            .take(10)
            .map(|record| format!("{} {}: {}\n{}", record.status, record.id, record.reason, record.log)),
    );
    match records.first().filter(|_| records.iter().all(|record| record.status == Status::Skip)) {
        _ if !failures.is_empty() => {
            Err(format!("{} of {} checks failed\n{}", failures.len(), records.len(), lines.concat()).into())
        }
        Some(skip) if std::env::var_os("NEXTEST_RUN_ID").is_some() && !unit.is_all_skips => Err(format!(
            "every check was skipped once its kernel was built, which nextest would show as a pass: {}",
            skip.reason
        )
        .into()),
        Some(skip) => Ok(Completion::ignored_with(&skip.reason)),
        None => Ok(Completion::Completed),
    }
}

/// Also records the skips of the ignored trials, without which the run would not be whole.
fn check_drivers(units: &[(String, Unit)]) -> Result<(), Failed> {
    for (_, unit) in units.iter().filter(|(_, unit)| unit.is_all_skips) {
        records_of(*unit)?;
    }
    let mut problems = session().setup.fleet.problems.clone();
    let mut on_devices = units.iter().filter(|(_, unit)| unit.device.is_some()).peekable();
    if on_devices.peek().is_some()
        && on_devices.all(|(_, unit)| unit.is_all_skips)
        && session().setup.options.shard.is_none()
    {
        problems.push("every device check is skipped, so nothing is tested".into());
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}
