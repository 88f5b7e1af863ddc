//! Timings. A time counts only if the output that came with it is right.

mod bandwidth;
mod cold_build;
mod measurement;
mod resize;
mod statistics;
mod timed_variant;
mod timing_group;
mod transfers;
mod workload;

pub use transfers::is_of_host;
pub use workload::{Size, Workload, builtin_workloads, selects_a_transfer, sizes, workloads};

use crate::case::{Case, Point};
use crate::driver::HostTrouble;
use crate::execute::{PlanEdit, Runner, Runners, Selection};
use crate::plan::DeviceInfo;
use crate::record::{BenchRecord, Record};
use crate::store::RunInfo;
use crate::terminal::progress_bar;
use anyhow::Result;
use timed_variant::{TimedDevice, TimedVariant};
use timing_group::TimingGroup;
use transfers::{HOST_WORKLOADS, HostWorkload};

/// Where the results of timing go.
pub trait Recorder {
    /// Keeps the record of the check that comes with a timing.
    fn keep(&self, record: Record) -> Result<()>;
    fn keep_timing(&self, timing: BenchRecord) -> Result<()>;
    fn amend(&self, change: &dyn Fn(&mut RunInfo));
    /// Whether a timing looks slower than the baseline's, so that it should be sampled again.
    fn looks_slower(&self, timing: &BenchRecord) -> bool;
    /// The ratio of two times beyond which a difference counts.
    fn noise_band(&self) -> f64;
    fn is_interrupted(&self) -> bool;
}

/// What a timing group is about.
#[derive(Clone, Copy)]
enum Work<'a> {
    Point(&'a Case, &'a Point),
    Transfer(&'a HostWorkload),
}

struct TimedWork<'a> {
    work: Work<'a>,
    timing_group: TimingGroup,
}

/// Whether a variant is to be timed on a timed device.
type Wanted<'a> = &'a dyn Fn(&TimedDevice, &str) -> bool;

pub struct Bench<'a, 'device> {
    pub runners: &'a Runners<'device>,
    pub selection: &'a Selection,
    pub edit_plan: PlanEdit<'a>,
    pub times_reference: bool,
    /// Whether uploads, read-backs, maps, the latency of a launch and a cold build are timed too.
    pub times_transfers: bool,
    pub recorder: &'a dyn Recorder,
}

impl<'a, 'device> Bench<'a, 'device> {
    /// Only one worker is busy at any time.
    pub fn run(&self, workloads: &[Workload]) -> Result<()> {
        let has_transfers = self.times_transfers && selects_a_transfer(self.selection);
        if workloads.is_empty() && !has_transfers {
            return Ok(());
        }
        self.runners.stop_workers();
        let timed_devices = self.timed_devices()?;
        let mut works = self.first_series_of_all(workloads, &timed_devices)?;
        self.further_series(&mut works, &timed_devices)?;
        let mut timings: Vec<BenchRecord> = works.iter().flat_map(|work| work.timing_group.timings()).collect();
        timings.sort_by_key(|timing| timed_devices.iter().position(|timed_device| timed_device.key() == timing.device));
        timings.into_iter().try_for_each(|timing| self.recorder.keep_timing(timing))
    }

    /// The devices that can be timed, and the reference. The run says why any other is left out.
    fn timed_devices(&self) -> Result<Vec<TimedDevice<'a, 'device>>> {
        let mut timed_devices = Vec::new();
        for runner in self.runners.selected() {
            timed_devices.extend(self.timed_device_of(runner)?);
        }
        if self.times_reference {
            timed_devices.push(TimedDevice { runner: None, bytes_per_second: bandwidth::of_host() });
        }
        self.recorder.amend(&|info| {
            for device in &mut info.devices {
                let timed_device = timed_devices.iter().find(|timed_device| timed_device.key() == device.info.key);
                device.copy_gb_per_s = timed_device.map(|timed_device| timed_device.bytes_per_second / 1e9);
            }
        });
        Ok(timed_devices)
    }

    fn timed_device_of(&self, runner: &'a Runner<'device>) -> Result<Option<TimedDevice<'a, 'device>>> {
        let DeviceInfo { key, lacks_compiler, .. } = &runner.device.info;
        if *lacks_compiler || !runner.device.info.handling().is_timed {
            let why = if *lacks_compiler { "has no compiler" } else { "is a simulator" };
            self.recorder.amend(&|info| info.warnings.push(format!("{key} {why}, and is not timed")));
            return Ok(None);
        }
        match runner.with_slot(bandwidth::of_device) {
            Ok(bytes_per_second) => Ok(Some(TimedDevice { runner: Some(runner), bytes_per_second })),
            Err(error) if error.is::<HostTrouble>() => Err(error),
            Err(error) => {
                self.recorder.amend(&|info| {
                    info.problems.push(format!("the copy bandwidth of {key} cannot be measured: {error}"))
                });
                Ok(None)
            }
        }
    }

    fn first_series_of_all<'w>(
        &self,
        workloads: &'w [Workload],
        timed_devices: &[TimedDevice],
    ) -> Result<Vec<TimedWork<'w>>> {
        let mut works = Vec::new();
        let bar = progress_bar("timing", workloads.len());
        for workload in bar.wrap_iter(workloads.iter()).take_while(|_| !self.recorder.is_interrupted()) {
            bar.set_message(workload.name.clone());
            works.extend(self.first_series_of(workload, timed_devices)?);
        }
        for transfer in &HOST_WORKLOADS {
            if self.times_transfers && workload::is_selected_transfer(transfer, self.selection) {
                works.push(self.first_series(Work::Transfer(transfer), timed_devices, &|_, _| true)?);
            }
        }
        Ok(works)
    }

    /// From the smallest size on. A variant goes on to another size only if it promises to be quick enough there.
    fn first_series_of<'w>(&self, workload: &'w Workload, timed_devices: &[TimedDevice]) -> Result<Vec<TimedWork<'w>>> {
        let mut works: Vec<TimedWork> = Vec::new();
        for sized in &workload.points {
            let earlier: Vec<BenchRecord> = works.iter().flat_map(|work| work.timing_group.timings()).collect();
            let is_wanted = |timed_device: &TimedDevice, variant: &str| sized.takes(timed_device, variant, &earlier);
            works.push(self.first_series(Work::Point(workload.case, &sized.point), timed_devices, &is_wanted)?);
        }
        Ok(works)
    }

    fn first_series<'w>(
        &self,
        work: Work<'w>,
        timed_devices: &[TimedDevice],
        is_wanted: Wanted,
    ) -> Result<TimedWork<'w>> {
        let mut work = TimedWork { work, timing_group: TimingGroup::default() };
        self.run_series(&mut work, timed_devices, is_wanted)?;
        Ok(work)
    }

    fn further_series(&self, works: &mut [TimedWork], timed_devices: &[TimedDevice]) -> Result<()> {
        loop {
            let open: Vec<&mut TimedWork> = works.iter_mut().filter(|work| !work.timing_group.is_over()).collect();
            if open.is_empty() {
                return Ok(());
            }
            self.runners.stop_workers();
            let bar = progress_bar("timing again", open.len());
            for work in bar.wrap_iter(open.into_iter()) {
                let awaited = work.timing_group.awaited();
                let is_awaited = |timed_device: &TimedDevice, variant: &str| {
                    awaited.iter().any(|label| label.device == timed_device.key() && label.variant == variant)
                };
                self.run_series(work, timed_devices, &is_awaited)?;
            }
        }
    }

    fn run_series(&self, work: &mut TimedWork, timed_devices: &[TimedDevice], is_wanted: Wanted) -> Result<()> {
        let timing_group = &mut work.timing_group;
        match work.work {
            _ if self.recorder.is_interrupted() => timing_group.end(self.recorder),
            Work::Point(case, point) => {
                timed_variant::run_series_of_point(self, timing_group, case, point, timed_devices, is_wanted)
            }
            Work::Transfer(transfer) => {
                let timed_variants = Vec::from_iter(
                    timed_devices.iter().filter_map(|timed_device| TimedVariant::of_transfer(transfer, timed_device)),
                );
                timing_group.run_series(&timed_variants, self.recorder)
            }
        }
    }
}
