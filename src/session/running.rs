//! A run in progress.

use super::earlier_try::EarlierTry;
use super::{Setup, resume, scope};
use crate::assess::{Assessment, Classifier, Evidence, Question, assess};
use crate::bench::{Bench, Recorder, Workload};
use crate::case::{Check, Point};
use crate::execute::{self, Checked, PointRef, Runner, Runners, Trial};
use crate::judge::PointData;
use crate::plan::{DeviceInfo, Plan};
use crate::record::{BenchRecord, CheckId, Record};
use crate::report::PictureWriter;
use crate::store::{Entry, Run, RunFolder, RunInfo};
use crate::terminal::say;
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub struct Session<'a> {
    pub setup: &'a Setup,
    pub folder: RunFolder,
    pub runners: Runners<'a>,
    info: Mutex<RunInfo>,
    classifier: Classifier<'a>,
    /// What a resumed run has recorded already, by device and id.
    recorded: HashMap<(String, CheckId), Entry>,
    earlier_try: EarlierTry,
    picture_writer: PictureWriter,
    pub(super) interrupted: Arc<AtomicBool>,
}

/// What a run that is in the folder already stands for, unless it is resumed.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// Another run, which this one replaces.
    Replacing,
    /// An earlier try at this same test.
    Retrying,
}

/// Is shown each entry of the points that it asked for, be it new or resumed.
type Watcher<'a> = &'a mut dyn FnMut(&Entry);

impl<'a> Session<'a> {
    pub fn start(setup: &'a Setup, start: Start) -> Result<Self> {
        let options = &setup.options;
        let resumes_latest = options.resume && options.out.is_none() && RunFolder::latest().exists();
        let out = if resumes_latest { Some(RunFolder::latest()) } else { options.out.clone() };
        let folder = RunFolder::claim(out.as_deref(), options.baseline.as_deref().as_slice())?;
        let mut run = Run { info: setup.info()?, ..Run::default() };
        let mut earlier_try = EarlierTry::default();
        if options.resume && folder.holds_run() {
            run = resume::resumed(Run::open(&folder.path)?, run.info, |stored| is_whole(setup, stored))?;
        } else {
            if start == Start::Retrying && folder.holds_run() {
                earlier_try = EarlierTry::of(Run::open(&folder.path)?);
                run.info.problems.extend(
                    earlier_try.problems.iter().filter(|known| !setup.device_set.problems.contains(known)).cloned(),
                );
                run.records.extend(earlier_try.of_probe().cloned().map(Entry::from));
            }
            folder.set_aside()?;
        }
        let classifier = Classifier::new(&run.info, &setup.waivers, setup.baseline.as_ref());
        run.records.iter_mut().for_each(|entry| classifier.classify(entry));
        folder.write(&run)?;
        if out.is_none() {
            folder.mark_latest();
        }
        if let Some(date) = &run.info.finished {
            say!("This run was finished on {date}. Nothing is run again: the verdict is on the records of that day.");
        }
        Ok(Session {
            setup,
            runners: Runners::new(&setup.device_set, options.devices.timeout),
            info: Mutex::new(run.info),
            classifier,
            recorded: run.records.into_iter().map(|entry| ((entry.device.clone(), entry.id.clone()), entry)).collect(),
            earlier_try,
            picture_writer: PictureWriter::new(&folder.path),
            interrupted: Arc::default(),
            folder,
        })
    }

    /// The first Ctrl-C lets the current checks end and the report be written. A second ends the process.
    pub fn stop_on_interrupt(&self) -> Result<()> {
        use signal_hook::consts::{SIGINT, SIGTERM};
        // A second SIGTERM shows no impatience: `timeout` sends one to the process and one to its group.
        signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            crate::assess::Exit::Interrupted as i32,
            self.interrupted.clone(),
        )?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, self.interrupted.clone())?;
        }
        Ok(())
    }

    /// Sees whether the drivers survive an application's life, alone and together. Returns the failures.
    pub fn probe(&self) -> Result<Vec<Entry>> {
        let mut failures: Vec<Entry> = self.recorded.values().filter(|entry| entry.id.is_of_probe()).cloned().collect();
        if self.was_finished_before() {
            return Ok(failures);
        }
        let mut devices = self.setup.device_set.selected_devices();
        devices.retain(|device| failures.iter().all(|failure| failure.device != device.info.key));
        let findings = execute::probe(&devices, self.setup.options.devices.timeout);
        if !self.is_interrupted() {
            let findings = findings?;
            self.info.lock().unwrap().warnings.extend(findings.warnings);
            for record in findings.records {
                failures.push(self.append(record)?);
            }
        }
        Ok(failures)
    }

    /// Runs a point's selected checks on a device, on the reference, or on both.
    pub fn run_point(
        &self,
        place: PointRef,
        runner: Option<&Runner>,
        on_reference: bool,
        watch: Watcher,
    ) -> Result<()> {
        let point = place.point();
        if self.is_interrupted() || !self.setup.selection.is_in_shard(&point.id) {
            return Ok(());
        }
        let mut own_checks = if on_reference { self.setup.reference_checks(&point) } else { Vec::new() };
        own_checks.retain(|check| self.is_due(DeviceInfo::REFERENCE, check.id(&point), watch));
        let mut checks = Vec::new();
        if let Some(runner) = runner {
            checks = self.setup.device_checks(&point);
            checks.retain(|check| self.is_due(&runner.device.info.key, check.id(), watch));
        }
        if own_checks.is_empty() && checks.is_empty() {
            return Ok(());
        }
        let result = PointData::new(&point).and_then(|point_data| {
            for check in own_checks {
                watch(&self.append(check.run(&point, &point_data, &self.setup.golden)?)?);
            }
            match runner {
                Some(runner) if !checks.is_empty() => self.run_checks(place, &checks, point_data, runner, watch),
                _ => Ok(()),
            }
        });
        // The signal that ends the run may have ended a worker or a reference program too.
        if self.is_interrupted() { Ok(()) } else { result }
    }

    fn is_due(&self, device: &str, id: CheckId, watch: Watcher) -> bool {
        let recorded = self.recorded.get(&(device.into(), id));
        recorded.inspect(|entry| watch(entry)).is_none()
    }

    fn run_checks(
        &self,
        place: PointRef,
        checks: &[Check],
        mut point_data: PointData,
        runner: &Runner,
        watch: Watcher,
    ) -> Result<()> {
        let point = checks[0].point;
        let unanswered = self.runners.ask_oracle(place.case, point, &mut point_data, runner)?;
        for &check in checks {
            let record = match &unanswered {
                Some(attempt) => attempt.record(check, &point_data, &runner.device.info.key),
                None => self.run_check(Trial::new(place.case, check, &point_data), runner)?,
            };
            if self.may_be_the_signals_doing(&record) {
                break;
            }
            let record = self.setup.captures.weigh(record, &runner.device.info);
            watch(&self.append(self.earlier_try.weigh(record))?);
        }
        Ok(())
    }

    fn run_check(&self, trial: Trial, runner: &Runner) -> Result<Record> {
        let inject = |plan: &mut Plan, worker_is_used| self.inject(plan, worker_is_used);
        let is_expected = |record: &Record| !self.classifier.entry_of(record.clone()).meaning.fails_the_run();
        let trial = Trial { edit_plan: Some(&inject), ..trial };
        self.with_pictures(trial.check.point, runner.check(trial, self.setup.options.repeat.into(), &is_expected)?)
    }

    pub(super) fn add_warnings(&self, warnings: Vec<String>) {
        self.info.lock().unwrap().warnings.extend(warnings);
    }

    pub(super) fn with_pictures(&self, point: &Point, Checked { record, attempt }: Checked) -> Result<Record> {
        let entry = self.classifier.entry_of(record);
        let pictures = self.picture_writer.take(point, &entry, attempt.judgement.as_ref())?;
        Ok(Record { pictures, ..entry.record })
    }

    fn inject(&self, plan: &mut Plan, worker_is_used: bool) {
        if let Some(fault) = &self.setup.fault {
            fault.inject(plan, worker_is_used);
        }
    }

    /// A signal to every process can break a build or a worker. Such a check is left for `--resume`.
    fn may_be_the_signals_doing(&self, record: &Record) -> bool {
        self.is_interrupted() && record.status.is_failure() && record.failures.is_empty()
    }

    pub(super) fn append(&self, record: Record) -> Result<Entry> {
        let entry = self.classifier.entry_of(record);
        self.folder.append_record(&entry)?;
        Ok(entry)
    }

    pub fn time(&self, workloads: &[Workload]) -> Result<()> {
        if self.was_finished_before() {
            return Ok(());
        }
        let bench = Bench {
            runners: &self.runners,
            selection: &self.setup.selection,
            edit_plan: &|plan, worker_is_used| self.inject(plan, worker_is_used),
            times_reference: self.setup.options.devices.choice().includes_reference(),
            times_transfers: self.setup.options.cases.paths.is_empty(),
            recorder: self,
        };
        let result = bench.run(workloads);
        if self.is_interrupted() { Ok(()) } else { result }
    }

    fn was_finished_before(&self) -> bool {
        self.info.lock().unwrap().finished.is_some()
    }

    /// Closes the run and assesses it. Only the baseline's records for which `is_wanted` holds are compared.
    pub fn finish(&self, question: Question, is_wanted: impl Fn(&Record) -> bool) -> Result<Assessment> {
        self.runners.stop_workers();
        let mut info = self.info.lock().unwrap().clone();
        if !self.is_interrupted() {
            info.finished.get_or_insert_with(RunInfo::now);
        }
        info.problems.extend(self.runners.problems());
        for runner in self.runners.selected().into_iter().filter(|runner| runner.works_alone()) {
            let key = &runner.device.info.key;
            info.warnings.push(format!("{key} ran out of memory under several workers, so the rest ran one at a time"));
        }
        info.shorten_paths();
        let mut run = Run { info, ..Run::open(&self.folder.path)? };
        self.setup.captures.annotate(&mut run);
        let assessment = assess(Evidence {
            run,
            waivers: &self.setup.waivers,
            baseline: scope::baseline_in_scope(self.setup, is_wanted).as_ref(),
            options: &self.setup.options.compare,
            question,
        });
        self.folder.write_info(&assessment.run.info)?;
        Ok(assessment)
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

/// Whether a stored run has all that this one is asked for.
fn is_whole(setup: &Setup, stored: &Run) -> bool {
    let mut due = 0;
    for point in setup.points().into_iter().map(PointRef::point) {
        due +=
            setup.device_set.selected.len() * setup.device_checks(&point).len() + setup.reference_checks(&point).len();
    }
    let lacks_timings = setup.options.bench && stored.timings.is_empty();
    !lacks_timings && stored.records.iter().filter(|record| record.is_planned()).count() >= due
}

impl Recorder for Session<'_> {
    fn keep(&self, record: Record) -> Result<()> {
        if !self.may_be_the_signals_doing(&record) {
            self.append(self.earlier_try.weigh(record))?;
        }
        Ok(())
    }

    fn keep_timing(&self, timing: BenchRecord) -> Result<()> {
        self.folder.append_timing(timing)
    }

    fn amend(&self, change: &dyn Fn(&mut RunInfo)) {
        change(&mut self.info.lock().unwrap());
    }

    fn looks_slower(&self, timing: &BenchRecord) -> bool {
        self.setup
            .baseline
            .as_ref()
            .is_some_and(|baseline| baseline.was_faster_than(timing, &self.setup.options.compare))
    }

    fn noise_band(&self) -> f64 {
        self.setup.options.compare.band()
    }

    fn is_interrupted(&self) -> bool {
        Session::is_interrupted(self)
    }
}
