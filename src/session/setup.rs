//! Everything that a run reads and checks before any device work.

use super::{Fleet, RunOptions};
use crate::assess::{Profile, Waivers, match_devices};
use crate::case::{Check, Point, Suite};
use crate::execute::PointRef;
use crate::execute::golden::{Golden, ReferenceCheck};
use crate::faults::Fault;
use crate::folder::Folder;
use crate::ops::Registry;
use crate::plan::DeviceInfo;
use crate::record::Record;
use crate::store::{DeviceEntry, FORMAT, Run, RunInfo};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;

pub struct Setup {
    pub options: RunOptions,
    pub suite: Suite,
    /// What `--bench` times, if that is not `suite`.
    pub workloads: Option<Suite>,
    pub golden: Golden,
    pub waivers: Waivers,
    pub profile: Option<Profile>,
    pub fault: Option<Fault>,
    pub baseline: Option<Run>,
    pub fleet: Fleet,
    /// The number of selected checks on a device and on the reference, over all shards.
    planned: [usize; 2],
}

impl Setup {
    pub fn new(mut options: RunOptions, registry: &Registry) -> Result<Self> {
        let suite = Suite::load(&options.cases.paths, registry)?;
        let profile = options.profile.as_ref().map(|file| Profile::load(file, registry)).transpose()?;
        if let Some(profile) = &profile {
            options.cases.tier = options.cases.tier.max(profile.tier);
            options.repeat = options.repeat.max(profile.repeats);
            options.bench |= !profile.floors.is_empty();
        }
        let workloads =
            (options.bench && suite.is_builtin).then(|| crate::bench::builtin_workloads(registry)).transpose()?;
        let mut setup = Self::without_devices(options, suite)?;
        (setup.profile, setup.workloads) = (profile, workloads);
        let mut oracles = HashSet::new();
        for point in setup.suite.cases_in(setup.options.cases.tier).flat_map(|case| case.points()) {
            setup.planned[0] += setup.device_checks(&point).count();
            setup.planned[1] += setup.reference_checks(&point).count();
            oracles.extend(point.agree_with.clone().filter(|_| setup.device_checks(&point).next().is_some()));
        }
        let is_reference_only = setup.options.devices.is_reference_only();
        let selected = if is_reference_only { setup.planned[1] } else { setup.planned[0] + setup.planned[1] };
        let hint = if is_reference_only {
            "the reference's own checks come from `expect`"
        } else {
            "`clconform list` shows the ids"
        };
        ensure!(selected > 0, "the selection matches no check in the {} tier: {hint}", setup.options.cases.tier);
        setup.find_devices()?;
        for oracle in oracles.iter().filter(|_| !setup.fleet.selected.is_empty()) {
            setup.fleet.oracle(oracle)?;
        }
        Ok(setup)
    }

    /// A run that plans no check of its own.
    pub fn without_devices(options: RunOptions, suite: Suite) -> Result<Self> {
        Ok(Setup {
            golden: if suite.is_builtin { Golden::read(&Folder::GOLDEN)? } else { Golden::default() },
            waivers: Waivers::load(&options.waivers, !options.no_builtin_waivers)?,
            fault: options.inject.as_deref().map(Fault::named).transpose()?,
            baseline: options.baseline.as_deref().map(Run::open).transpose()?,
            fleet: Fleet::default(),
            workloads: None,
            profile: None,
            planned: [0; 2],
            options,
            suite,
        })
    }

    pub fn find_devices(&mut self) -> Result<()> {
        self.fleet = self.options.devices.fleet()?;
        self.device_pairs().map(drop)
    }

    pub fn device_checks<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = Check<'a>> {
        point.checks().filter(|check| self.options.cases.selects(&check.id()))
    }

    pub fn reference_checks<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = ReferenceCheck> {
        ReferenceCheck::of(point, self.suite.is_builtin).filter(|check| self.options.cases.selects(&check.id(point)))
    }

    pub fn is_in_shard(&self, point_id: &str) -> bool {
        self.options.shard.is_none_or(|shard| shard.holds(point_id))
    }

    /// The points of this shard that have a selected check.
    pub fn points(&self) -> Vec<PointRef<'_>> {
        let all =
            self.suite.cases_in(self.options.cases.tier).flat_map(|case| (0..case.len()).map(|index| (&**case, index)));
        let is_selected = |point: Point| {
            self.is_in_shard(&point.id)
                && self.device_checks(&point).count() + self.reference_checks(&point).count() > 0
        };
        all.filter(|(case, index)| is_selected(case.point(*index))).collect()
    }

    pub fn info(&self) -> Result<RunInfo> {
        let (options, devices) = (&self.options, self.fleet.selected.iter().map(|&index| &self.fleet.found[index]));
        let devices =
            devices.map(|device| DeviceEntry::new(device.info.clone(), device.driver_origin(), self.planned[0]));
        Ok(RunInfo {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            suite_digest: self.suite.digest.clone(),
            case_paths: options
                .cases
                .paths
                .iter()
                .map(std::path::absolute)
                .collect::<Result<_, _>>()
                .context("the current folder is gone")?,
            command: std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect(),
            started: RunInfo::now(),
            finished: None,
            tier: options.cases.tier,
            filters: options.cases.filter.clone(),
            shard: options.shard,
            repeat: options.repeat.into(),
            injected_fault: options.inject.clone(),
            profile: self.profile.clone(),
            devices: devices.chain([DeviceEntry::of_reference(self.planned[1])]).collect(),
            drivers: self.fleet.drivers.clone(),
            problems: self.fleet.problems.clone(),
            warnings: self.fleet.warnings.clone(),
        })
    }

    /// Each baseline device's key, and that of the device which stands for it now.
    pub fn device_pairs(&self) -> Result<Vec<(String, String)>> {
        let Some(baseline) = &self.baseline else { return Ok(Vec::new()) };
        let now = self.fleet.found.iter().map(|device| DeviceEntry::new(device.info.clone(), None, 0));
        match_devices(
            &baseline.info.devices,
            &now.chain([DeviceEntry::of_reference(0)]).collect::<Vec<_>>(),
            &self.options.compare.matches,
        )
    }

    /// The part of the baseline that this run was asked to cover, so that the rest does not count as vanished.
    pub fn baseline_in_scope(&self, is_wanted: impl Fn(&Record) -> bool) -> Result<Option<Run>> {
        let Some(mut baseline) = self.baseline.clone() else { return Ok(None) };
        let (old, pairs) =
            (Vec::from_iter(baseline.info.devices.iter().map(|device| &device.info)), self.device_pairs()?);
        let is_selected =
            |key: &String| self.fleet.selected.iter().any(|&index| self.fleet.found[index].info.key == *key);
        let is_covered = |device: &&&DeviceInfo| match pairs.iter().find(|(before, _)| *before == device.key) {
            _ if device.is_reference() => true,
            Some((_, now)) => is_selected(now),
            None => self.options.devices.selects(device, &old),
        };
        let devices: HashSet<String> = old.iter().filter(is_covered).map(|device| device.key.clone()).collect();
        let above_tier: HashSet<&str> = self
            .suite
            .cases
            .iter()
            .filter(|case| case.tier > self.options.cases.tier)
            .map(|case| case.id.as_str())
            .collect();
        baseline.records.retain(|record| {
            let is_selected = self.options.cases.selects(&record.id)
                && self.is_in_shard(record.point_id())
                && !above_tier.contains(record.case_id());
            devices.contains(&record.device) && is_selected && is_wanted(record)
        });
        let is_whole = self.options.cases.filter.is_empty() && self.options.shard.is_none();
        let timed: HashSet<&str> = baseline
            .records
            .iter()
            .filter(|record| record.is_of_bench())
            .filter_map(|record| record.id.split('/').nth(2))
            .collect();
        baseline.timings.retain(|timing| {
            devices.contains(&timing.device) && (is_whole || timed.contains(timing.workload.as_str()))
        });
        baseline.info.devices.retain(|device| {
            baseline.records.iter().any(|record| record.device == device.info.key) || device.info.is_reference()
        });
        Ok(Some(baseline))
    }
}
