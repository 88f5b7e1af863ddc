//! A run in progress.

use super::Setup;
use crate::assess::{Assessment, compare_runs};
use crate::case::{Case, Point};
use crate::digest::stable_hash;
use crate::execute::{Attempt, Lane, PointRef, Runner, Trial, batches, in_parallel};
use crate::judge::Subject;
use crate::plan::{DeviceInfo, Plan};
use crate::record::{Meaning, Record, Status};
use crate::report::Photographer;
use crate::store::{DeviceEntry, Run, RunFolder, RunInfo};
use crate::terminal::progress_bar;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub struct Session<'a> {
    pub setup: &'a Setup,
    pub folder: RunFolder,
    pub info: Mutex<RunInfo>,
    /// One for each device that was found.
    pub runners: Vec<Runner<'a>>,
    pub interrupted: Arc<AtomicBool>,
    /// What a resumed run has recorded already, and the baseline's statuses, both by `key_of`.
    done: HashSet<u64>,
    before: HashMap<u64, Status>,
    photographer: Photographer,
}

fn key_of(device: &str, id: &str) -> u64 {
    stable_hash(&format!("{device} {id}"))
}

impl<'a> Session<'a> {
    pub fn start(setup: &'a Setup) -> Result<Self> {
        let options = &setup.options;
        let latest = Some(RunFolder::latest()).filter(|latest| options.resume && latest.exists());
        let out = options.out.clone().or(latest);
        let folder = RunFolder::claim(out.as_deref(), &Vec::from_iter(options.baseline.as_deref()))?;
        let mut run = Run { info: setup.info()?, records: Vec::new(), timings: Vec::new(), folder: None };
        if options.resume && folder.holds_run() {
            run = resumed(Run::open(&folder.path)?, run.info)?;
        } else {
            folder.set_aside()?;
        }
        folder.write(&run)?;
        if out.is_none() {
            folder.mark_latest();
        }
        let (pairs, mut before) = (setup.device_pairs()?, HashMap::new());
        for (baseline, (old, new)) in
            setup.baseline.iter().flat_map(|baseline| pairs.iter().map(move |pair| (baseline, pair)))
        {
            before.extend(baseline.records_of(old).map(|record| (key_of(new, &record.id), record.status)));
        }
        Ok(Session {
            setup,
            runners: setup.fleet.found.iter().map(|device| Runner::new(device, options.devices.timeout)).collect(),
            interrupted: Arc::default(),
            done: run.records.iter().map(|record| key_of(&record.device, &record.id)).collect(),
            before,
            photographer: Photographer::new(&folder.path),
            info: Mutex::new(run.info),
            folder,
        })
    }

    /// The first Ctrl-C lets the current checks end and the report be written. A second ends the process.
    pub fn stop_on_interrupt(&self) -> Result<()> {
        use signal_hook::consts::{SIGINT, SIGTERM};
        // A second SIGTERM shows no impatience: `timeout` sends one to the process and one to its group.
        signal_hook::flag::register_conditional_shutdown(SIGINT, 130, self.interrupted.clone())?;
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, self.interrupted.clone())?;
        }
        Ok(())
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// One device after the other. The reference's own checks share the first device's pass.
    pub fn run_all(&self) -> Result<()> {
        let (points, selected) = (self.setup.points(), &self.setup.fleet.selected);
        for pass in 0..selected.len().max(1) {
            let runner = selected.get(pass).map(|&index| &self.runners[index]);
            let device = runner.map(|runner| &runner.device.info);
            let bar = progress_bar(device.map_or(DeviceInfo::REFERENCE, |device| &device.key), points.len());
            in_parallel(batches(&points, device), self.setup.options.devices.jobs(), |batch| {
                self.run_points(&batch, runner, pass == 0, &mut |record| {
                    bar.set_message(record.case_id().to_string())
                })?;
                bar.inc(batch.len() as u64);
                Ok(())
            })?;
            self.runners.iter().for_each(Runner::stop_workers);
        }
        Ok(())
    }

    /// Runs the points' selected checks on a device, on the reference, or on both, and shows `watch` each record.
    pub fn run_points(
        &self,
        points: &[PointRef],
        runner: Option<&Runner<'a>>,
        on_reference: bool,
        watch: &mut dyn FnMut(&Record),
    ) -> Result<()> {
        let mut run = |mut lane: Option<(&Runner<'a>, &mut Lane<'a>)>| {
            for &(case, index) in points.iter().take_while(|_| !self.is_interrupted()) {
                let lane = lane.as_mut().map(|(runner, lane)| (*runner, &mut **lane));
                self.run_point(case, &case.point(index), lane, on_reference, watch)?;
            }
            Ok(())
        };
        match runner {
            Some(runner) => runner.with_lane(|lane| run(Some((runner, lane)))),
            None => run(None),
        }
    }

    fn run_point(
        &self,
        case: &Case,
        point: &Point,
        lane: Option<(&Runner, &mut Lane)>,
        on_reference: bool,
        watch: &mut dyn FnMut(&Record),
    ) -> Result<()> {
        let is_due =
            |device: &str, id: String| self.setup.is_in_shard(&point.id) && !self.done.contains(&key_of(device, &id));
        let own: Vec<_> = self
            .setup
            .reference_checks(point)
            .filter(|check| on_reference && is_due(DeviceInfo::REFERENCE, check.id(point)))
            .collect();
        let key = lane.as_ref().map(|(runner, _)| runner.device.info.key.as_str());
        let checks: Vec<_> =
            self.setup.device_checks(point).filter(|check| key.is_some_and(|key| is_due(key, check.id()))).collect();
        if own.is_empty() && checks.is_empty() {
            return Ok(());
        }
        let mut subject = Subject::new(point)?;
        for check in own {
            watch(&self.keep(check.run(point, &subject, &self.setup.golden)?, &DeviceEntry::of_reference(0).info)?);
        }
        let Some((runner, lane)) = lane else { return Ok(()) };
        let (device, unanswered) = (&runner.device.info, self.ask_oracle(case, point, &mut subject, runner)?);
        let inject =
            |plan: &mut Plan, is_used: bool| self.setup.fault.iter().for_each(|fault| fault.inject(plan, is_used));
        for check in checks {
            let is_waived = |status| {
                self.setup.waivers.find(device, &check.id(), status).is_some_and(|waiver| waiver.status == status)
            };
            let trial = Trial { tamper: Some(&inject), ..Trial::new(case, check, &subject) };
            let record = match &unanswered {
                Some(attempt) => attempt.record(check, &subject, &device.key),
                None => {
                    let (record, attempt) = runner.check(lane, trial, self.setup.options.repeat.into(), is_waived);
                    Record { pictures: self.photographer.take(point, &record, attempt.verdict.as_ref())?, ..record }
                }
            };
            watch(&self.keep(record, device)?);
        }
        Ok(())
    }

    /// Takes a point's answers from the device that it must agree with. Returns how its checks end if there are none.
    pub fn ask_oracle(
        &self,
        case: &Case,
        point: &Point,
        subject: &mut Subject,
        runner: &Runner,
    ) -> Result<Option<Attempt>> {
        let Some(selector) = &point.agree_with else { return Ok(None) };
        let oracle = &self.runners[self.setup.fleet.oracle(selector)?];
        if oracle.device.info.key == runner.device.info.key {
            return Ok(Some(Attempt::ended(Status::Skip, "this is the device that the others must agree with")));
        }
        Ok(oracle.with_lane(|lane| lane.answer(case, point, subject)).err().map(|attempt| *attempt))
    }

    /// Gives a record its meaning, and appends it to the run.
    pub fn keep(&self, mut record: Record, device: &DeviceInfo) -> Result<Record> {
        // No waiver speaks for a check that was never tried.
        record.waiver =
            self.setup.waivers.find(device, &record.id, record.status).filter(|_| !record.abandoned).map(Box::new);
        let before = self.before.get(&key_of(&record.device, &record.id)).copied();
        record.meaning = Meaning::of(record.status, record.waiver.as_ref().map(|waiver| waiver.status), before);
        self.folder.append_record(&record)?;
        Ok(record)
    }

    /// Closes the run, and compares it with those records of the baseline for which `is_wanted` holds.
    pub fn finish(&self, is_wanted: impl Fn(&Record) -> bool) -> Result<Assessment> {
        self.runners.iter().for_each(Runner::stop_workers);
        let mut run = Run { info: self.info.lock().unwrap().clone(), ..Run::open(&self.folder.path)? };
        run.info.finished = (!self.is_interrupted()).then(RunInfo::now);
        for device in run.info.devices.iter().filter(|device| !device.info.is_reference()) {
            let ids: Vec<&str> = run
                .records
                .iter()
                .filter(|record| record.device == device.info.key)
                .map(|record| record.id.as_str())
                .collect();
            if ids.len() >= device.planned && run.info.filters.is_empty() {
                run.info.warnings.extend(self.setup.waivers.idle(&device.info, ids.iter().copied()));
            }
        }
        self.folder.write_info(&run.info)?;
        let baseline = self.setup.baseline_in_scope(is_wanted)?.filter(|_| !self.is_interrupted());
        let pairs = self.setup.device_pairs()?;
        let comparison = baseline.map(|baseline| compare_runs(&baseline, &run, &pairs, &self.setup.options.compare));
        Ok(Assessment::new(run, comparison))
    }
}

/// The stored run, less what must be done again, provided that it is the same run.
fn resumed(mut stored: Run, now: RunInfo) -> Result<Run> {
    let identity = |info: &RunInfo| {
        let devices = Vec::from_iter(
            info.devices
                .iter()
                .map(|device| format!("{} ({}, {})", device.info.key, device.info.name, device.info.driver())),
        );
        [
            ("suite", info.suite_digest.clone()),
            ("tier", info.tier.to_string()),
            ("filters", format!("{:?}", info.filters)),
            ("shard", format!("{:?}", info.shard)),
            ("repeats", info.repeat.to_string()),
            ("injected fault", format!("{:?}", info.injected_fault)),
            ("devices", devices.join(", ")),
        ]
    };
    for ((what, was), (_, is)) in identity(&stored.info).into_iter().zip(identity(&now)) {
        ensure!(was == is, "cannot resume: the stored run has the {what} {was}, and this one {is}");
    }
    // Timings are only comparable within one sitting.
    stored.records.retain(|record| !record.abandoned && !record.is_of_bench());
    Ok(Run { info: RunInfo { started: stored.info.started, ..now }, timings: Vec::new(), ..stored })
}
