//! Everything that a run reads and checks before any device work.

use super::RunOptions;
use super::captures::Captures;
use crate::assess::Baseline;
use crate::bench::{self, Size, Workload};
use crate::case::{Check, Point, Suite, snapshot};
use crate::driver::{DeviceSet, is_required_device};
use crate::execute::golden::{Golden, ReferenceCheck};
use crate::execute::{PointRef, Selection};
use crate::faults::Fault;
use crate::folder::Folder;
use crate::registry::Registry;
use crate::store::{DeviceEntry, FORMAT, Profile, RerunOptions, Run, RunInfo, Waiver, command_line, load_waivers};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;

pub struct Setup {
    pub options: RunOptions,
    pub selection: Selection,
    pub suite: Suite,
    /// What `--bench` times, if that is not `suite`.
    builtin_workloads: Option<Suite>,
    pub golden: Golden,
    pub waivers: Vec<Waiver>,
    profile: Option<Profile>,
    pub fault: Option<Fault>,
    pub baseline: Option<Baseline>,
    pub device_set: DeviceSet,
    pub(super) captures: Captures,
    planned: Planned,
}

/// The selected checks, over all shards.
#[derive(Default)]
struct Planned {
    on_a_device: usize,
    on_the_reference: usize,
    /// What their cases give as `agree_with`.
    oracles: HashSet<String>,
}

impl Setup {
    pub fn new(options: RunOptions, registry: &Registry) -> Result<Self> {
        let mut setup = Self::for_checks(options, registry)?;
        setup.use_devices(setup.options.devices.device_set()?)?;
        Ok(setup)
    }

    /// All of a run but its devices. Mistakes in files are told before any driver is loaded.
    pub(super) fn for_checks(mut options: RunOptions, registry: &Registry) -> Result<Self> {
        let suite = Suite::load(&options.cases.paths, registry)?;
        let profile =
            options.profile.as_ref().map(|file| Profile::load(file, &Vec::from_iter(registry.names()))).transpose()?;
        if let Some(profile) = &profile {
            options.cases.tier = options.cases.tier.max(profile.tier);
            options.repeat = options.repeat.max(profile.repeats);
            options.bench |= !profile.floors.is_empty();
        }
        let mut setup = Setup { profile, captures: Captures::among(&suite)?, ..Self::read(options, suite)? };
        if setup.options.bench && setup.suite.is_builtin {
            setup.builtin_workloads = Some(bench::builtin_workloads(registry)?);
        }
        setup.planned = setup.plan()?;
        Ok(setup)
    }

    /// A run that only times the cases of `suite`.
    pub fn for_timings(options: RunOptions, suite: Suite) -> Result<Self> {
        let mut setup = Self::read(options, suite)?;
        setup.use_devices(setup.options.devices.device_set()?)?;
        Ok(setup)
    }

    fn read(options: RunOptions, suite: Suite) -> Result<Self> {
        suite.warnings.iter().for_each(crate::terminal::warn);
        suite.set_command_timeout(options.devices.timeout);
        let baseline = options.baseline.as_deref().map(Run::open).transpose()?;
        Ok(Setup {
            selection: Selection { shard: options.shard, ..options.cases.selection() },
            golden: if suite.is_builtin { Golden::read(&Folder::GOLDEN)? } else { Golden::default() },
            waivers: load_waivers(&options.waivers)?,
            fault: options.inject.as_deref().map(Fault::named).transpose()?,
            baseline: baseline.map(|run| Baseline { run, pairs: Vec::new() }),
            device_set: DeviceSet::default(),
            builtin_workloads: None,
            profile: None,
            captures: Captures::default(),
            planned: Planned::default(),
            options,
            suite,
        })
    }

    fn plan(&self) -> Result<Planned> {
        let mut planned = Planned::default();
        let mut ids = Vec::new();
        for point in self.suite.cases_in(self.selection.tier).flat_map(|case| case.points()) {
            let on_a_device = self.device_checks(&point);
            let on_the_reference = self.reference_checks(&point);
            planned.on_a_device += on_a_device.len();
            planned.on_the_reference += on_the_reference.len();
            ids.extend(on_a_device.iter().map(|check| check.id().to_string()));
            ids.extend(on_the_reference.iter().map(|check| check.id(&point).to_string()));
            if !on_a_device.is_empty() {
                snapshot::verify(&point)?;
                planned.oracles.extend(point.judge.device().cloned());
            }
        }
        let nothing = format!("the selection matches no check in the {} tier", self.selection.tier);
        if self.options.devices.choice().is_reference_only() {
            ensure!(planned.on_the_reference > 0, "{nothing}: the reference's own checks come from `expect`");
        }
        ensure!(planned.on_a_device + planned.on_the_reference > 0, "{nothing}: `clconform list` shows the ids");
        let is_timed = |alone: &Selection| self.options.bench && self.times_anything(alone, None);
        self.selection.ensure_each_filter(|alone| alone.has_any_of(&ids) || is_timed(alone))?;
        Ok(planned)
    }

    pub(super) fn use_devices(&mut self, mut device_set: DeviceSet) -> Result<()> {
        let choice = &self.options.devices;
        // An application has no --device: showing it one driver is how another device is chosen for it.
        if choice.device.is_empty() && (!self.captures.are_rechecked || choice.driver.is_empty()) {
            device_set.problems.extend(self.captures.missing_devices(&device_set));
        }
        if !device_set.selected.is_empty() {
            self.planned.oracles.iter().try_for_each(|oracle| device_set.oracle(oracle).map(drop))?;
        }
        if let Some(Baseline { run, .. }) = self.baseline.take() {
            let mut now: Vec<_> =
                device_set.found.iter().map(|device| DeviceEntry::new(device.info.clone(), None, 0)).collect();
            now.push(DeviceEntry::of_reference(0));
            self.baseline = Some(Baseline::new(run, &now, &self.options.compare)?);
        }
        self.device_set = device_set;
        Ok(())
    }

    /// Whether an OpenCL device was asked for, and none is there.
    pub fn lacks_device(&self) -> bool {
        self.device_set.selected.is_empty() && !self.options.devices.choice().is_reference_only()
    }

    pub fn device_checks<'a>(&self, point: &'a Point) -> Vec<Check<'a>> {
        point.checks().filter(|check| self.selection.has_check(&check.id())).collect()
    }

    pub fn reference_checks(&self, point: &Point) -> Vec<ReferenceCheck> {
        let mut checks = ReferenceCheck::of(point, self.suite.is_builtin);
        checks.retain(|check| self.selection.has_check(&check.id(point)));
        checks
    }

    /// The points of this shard that have a selected check.
    pub fn points(&self) -> Vec<PointRef<'_>> {
        let mut points = Vec::new();
        for case in self.suite.cases_in(self.selection.tier) {
            for (index, point) in case.points().enumerate() {
                let has_check = !self.device_checks(&point).is_empty() || !self.reference_checks(&point).is_empty();
                if has_check && self.selection.is_in_shard(&point.id) {
                    points.push(PointRef { case, index });
                }
            }
        }
        points
    }

    /// What is to be timed: at `size`, or else the built-in workloads at three sizes and a user's at their own.
    pub fn workloads(&self, size: Option<Size>) -> Vec<Workload<'_>> {
        self.workloads_of(&self.selection, size)
    }

    fn workloads_of(&self, selection: &Selection, size: Option<Size>) -> Vec<Workload<'_>> {
        let suite = self.builtin_workloads.as_ref().unwrap_or(&self.suite);
        bench::workloads(suite, selection, &bench::sizes(size, self.options.cases.paths.is_empty(), selection.tier))
    }

    pub fn times_anything(&self, selection: &Selection, size: Option<Size>) -> bool {
        let times_transfers = self.options.cases.paths.is_empty() && bench::selects_a_transfer(selection);
        times_transfers || !self.workloads_of(selection, size).is_empty()
    }

    pub fn info(&self) -> Result<RunInfo> {
        let options = &self.options;
        let mut info = RunInfo {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            suite_digest: self.suite.digest.clone(),
            case_paths: options.cases.paths.clone(),
            started_in: Some(std::env::current_dir().context("the current folder is gone")?),
            command: command_line(),
            part_commands: Vec::new(),
            started: RunInfo::now(),
            finished: None,
            tier: options.cases.tier,
            cases_above_tier: self.suite.ids_above(options.cases.tier),
            filters: options.cases.filter.clone(),
            shard: options.shard,
            repeat: options.repeat.into(),
            injected_fault: options.inject.clone(),
            profile: self.profile.clone(),
            options: RerunOptions {
                waivers: options.waivers.clone(),
                no_builtin_waivers: options.no_builtin_waivers,
                timeout_seconds: Some(options.devices.timeout.as_secs_f64()),
                no_driver_cache: options.devices.no_driver_cache,
            },
            devices: self.device_entries(),
            drivers: self.device_set.drivers.clone(),
            problems: self.device_set.problems.clone(),
            warnings: self.device_set.warnings.clone(),
        };
        info.shorten_paths();
        Ok(info)
    }

    fn device_entries(&self) -> Vec<DeviceEntry> {
        let all = self.device_set.infos();
        let mut entries = Vec::new();
        for device in self.device_set.selected_devices() {
            let mut entry = DeviceEntry::new(device.info.clone(), device.driver_origin(), self.planned.on_a_device);
            entry.machine = device.machine().to_string();
            entry.remote = device.remote();
            entry.required_as.clone_from(&self.options.devices.require);
            entry.required_as.retain(|wanted| is_required_device(wanted, &device.info, &all));
            entries.push(entry);
        }
        entries.push(DeviceEntry::of_reference(self.planned.on_the_reference));
        entries
    }
}
