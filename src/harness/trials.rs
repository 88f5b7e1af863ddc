//! Runs the suite under libtest-mimic. The tests show how the checks went; the exit status is the assessment's.

use super::units::{Unit, name_of, units};
use super::variables::run_options;
use crate::assess::{Assessment, Exit, Question, explanations};
use crate::digest::stable_hash;
use crate::record::{Record, Status};
use crate::registry::Registry;
use crate::session::{RunOptions, Session, Setup, Start, conclude};
use crate::store::{Entry, RunFolder};
use crate::terminal::complain;
use anyhow::{Result, bail};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

/// The test that answers for what belongs to no case: drivers, required devices and the baseline's leftovers.
const DRIVERS: &str = "drivers";
const BENCH: &str = "bench";
const MOST_LISTED_FAILURES: usize = 10;
const NO_DEVICE: &str = "there is no usable OpenCL device, so no driver is tested. \
    `clconform devices` shows the drivers. To run without one, set CLCONFORM_DEVICE=reference";

/// Trials must be 'static, so what they share lasts as long as the process.
static SESSION: OnceLock<Session<'static>> = OnceLock::new();
/// The first error that kept a test from running its checks. The run then has no verdict.
static FIRST_ERROR: Mutex<Option<anyhow::Error>> = Mutex::new(None);

pub fn run(registry: &Registry, paths: Vec<PathBuf>, baseline: Option<PathBuf>) -> Result<Exit> {
    let mut arguments = Arguments::from_args();
    let mut options = options(paths, &arguments)?;
    options.baseline = options.baseline.or(baseline);
    arguments.test_threads.get_or_insert(options.devices.jobs());
    let mut setup = Setup::new(options, registry)?;
    if setup.lacks_device() {
        setup.device_set.problems.push(NO_DEVICE.into());
    }
    let setup: &'static Setup = Box::leak(Box::new(setup));
    let only_test = if arguments.exact { arguments.filter.as_deref() } else { None };
    let units: &'static [Unit] =
        units(setup, |name| only_test.is_none_or(|only| only == name || only == DRIVERS)).leak();
    let trials = trials(setup, units);
    let chosen: HashSet<String> =
        trials.iter().filter(|trial| !arguments.is_filtered_out(trial)).map(|trial| trial.name().into()).collect();
    // Nextest shows a listed test that has since gone as passed, unless its process fails.
    if let Some(name) = only_test
        && chosen.is_empty()
        && nextest_run().is_some()
        && !arguments.list
    {
        bail!("the test {name:?} no longer exists: has its device gone?");
    }
    if arguments.list || chosen.is_empty() {
        return Ok(Exit::failed_if(libtest_mimic::run(&arguments, trials).has_failed()));
    }

    let started = Session::start(setup, if nextest_run().is_some() { Start::Retrying } else { Start::Replacing })?;
    let session = SESSION.get_or_init(|| started);
    session.stop_on_interrupt()?;
    let has_failed_test = libtest_mimic::run(&arguments, trials).has_failed();
    if let Some(error) = FIRST_ERROR.lock().unwrap().take() {
        return Err(error);
    }
    if chosen.contains(BENCH) {
        session.time(&setup.workloads(None))?;
    }
    let exit = finish(session, units, &chosen)?;
    // A test can fail with no record to show for it, as an ignored one does that is run all the same.
    Ok(if exit == Exit::Fine { Exit::failed_if(has_failed_test) } else { exit })
}

fn nextest_run() -> Option<String> {
    std::env::var("NEXTEST_RUN_ID").ok()
}

/// Nextest runs each test in a process of its own, so each writes a part of the run.
fn options(paths: Vec<PathBuf>, arguments: &Arguments) -> Result<RunOptions> {
    let mut options = run_options()?;
    if options.cases.paths.is_empty() {
        options.cases.paths = paths;
    }
    if let Some(id) = nextest_run() {
        let parent = options.out.take().unwrap_or(RunFolder::DEFAULT_PARENT.into());
        let test = stable_hash(&format!("{:?} {:?}", options.cases.paths, arguments.filter));
        options.out = Some(parent.join(format!("nextest-{id}")).join(format!("part-{test:016x}")));
    }
    Ok(options)
}

fn trials(setup: &Setup, units: &'static [Unit]) -> Vec<Trial> {
    let mut trials = vec![Trial::test(DRIVERS, || check_drivers(units))];
    for unit in units {
        trials.push(Trial::ignorable_test(&unit.name, || run_unit(unit)).with_ignored_flag(unit.is_all_skips));
    }
    if setup.options.bench {
        // The timing itself comes after all tests. It is listed so that it can be chosen.
        trials.push(Trial::test(BENCH, || Ok(())));
    }
    trials
}

fn finish(session: &Session, units: &[Unit], chosen: &HashSet<String>) -> Result<Exit> {
    let names: HashSet<&String> = units.iter().map(|unit| &unit.name).collect();
    let test_of = |earlier: &Record| {
        let key = session.setup.baseline.as_ref().and_then(|baseline| baseline.key_now(&earlier.device));
        match name_of(key.unwrap_or_default(), earlier.case_id()) {
            _ if earlier.is_of_bench() => BENCH.into(),
            name if names.contains(&name) => name,
            _ => DRIVERS.into(),
        }
    };
    let is_only_drivers = chosen.iter().all(|name| name == DRIVERS);
    let question = if nextest_run().is_some() || is_only_drivers { Question::Part } else { Question::Run };
    let assessment = session.finish(question, |earlier| chosen.contains(&test_of(earlier)))?;
    if nextest_run().is_some() { Ok(conclude_part(&assessment)) } else { conclude(&assessment, &session.folder) }
}

/// A part gets no report of its own: `clconform report` joins the parts.
fn conclude_part(assessment: &Assessment) -> Exit {
    for failure in assessment.further_failures() {
        complain("FAILED:", failure);
    }
    assessment.exit
}

fn session() -> &'static Session<'static> {
    SESSION.get().expect("the session starts before any trial")
}

/// Runs a test's work, unless the run has been stopped.
fn unless_stopped<T>(work: impl FnOnce() -> Result<T>) -> Result<T, Failed> {
    if FIRST_ERROR.lock().unwrap().is_some() {
        return Err("not run, because an error has stopped the run".into());
    }
    match work() {
        Ok(_) if session().is_interrupted() => Err("interrupted".into()),
        Ok(result) => Ok(result),
        Err(error) => {
            let message = format!("{error:#}");
            FIRST_ERROR.lock().unwrap().get_or_insert(error);
            Err(message.into())
        }
    }
}

fn entries_of(unit: &Unit) -> Result<Vec<Entry>> {
    let runner = unit.device.map(|index| session().runners.of_device(index));
    let mut entries = Vec::new();
    for point in unit.points() {
        session().run_point(point, runner, runner.is_none(), &mut |entry| entries.push(entry.clone()))?;
    }
    Ok(entries)
}

fn ensure_none_fails(entries: &[Entry]) -> Result<(), Failed> {
    let failures: Vec<&Entry> = entries.iter().filter(|entry| entry.meaning.fails_the_run()).collect();
    let mut text = format!("{} of {} checks failed\n", failures.len(), entries.len());
    for entry in failures.iter().take(MOST_LISTED_FAILURES) {
        text += &format!("{} {}: {}\n", entry.status, entry.id, entry.reason);
        text.extend(explanations(entry).iter().map(|line| format!("  {line}\n")));
        text += &entry.log;
    }
    if failures.is_empty() { Ok(()) } else { Err(text.into()) }
}

fn run_unit(unit: &Unit) -> Result<Completion, Failed> {
    let entries = unless_stopped(|| entries_of(unit))?;
    ensure_none_fails(&entries)?;
    if entries.is_empty() || entries.iter().any(|entry| entry.status != Status::Skip) {
        return Ok(Completion::Completed);
    }
    let reason = &entries[0].reason;
    if nextest_run().is_some() && !unit.is_all_skips {
        return Err(format!(
            "every check was skipped once its kernel was built, which nextest would show as a pass: {reason}"
        )
        .into());
    }
    Ok(Completion::ignored_with(reason))
}

/// Also records the skips of the ignored tests, without which the run would not be whole.
fn check_drivers(units: &[Unit]) -> Result<(), Failed> {
    for unit in units.iter().filter(|unit| unit.is_all_skips) {
        unless_stopped(|| entries_of(unit))?;
    }
    ensure_none_fails(&unless_stopped(|| session().probe())?)?;
    let problems = &session().setup.device_set.problems;
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n").into()) }
}
