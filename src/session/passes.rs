//! The order of a run: one pass over the points for each device.

use super::Session;
use super::progress::Progress;
use crate::execute::{PointRef, Runner, Schedule, Survey, Threads};
use crate::plan::DeviceInfo;
use anyhow::Result;
use std::time::Instant;

pub(super) struct Pass<'session, 'a> {
    runner: Option<&'session Runner<'a>>,
    schedule: Schedule<PointRef<'a>>,
    /// The reference's own checks share the first device's pass.
    on_reference: bool,
}

impl<'a> Session<'a> {
    pub fn probe_and_run(&self) -> Result<()> {
        // The probe keeps only one core busy.
        let passes = std::thread::scope(|scope| {
            let planning = scope.spawn(|| self.passes());
            self.probe()?;
            anyhow::Ok(planning.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        self.run(passes)
    }

    pub(super) fn passes(&self) -> Vec<Pass<'_, 'a>> {
        let points = self.setup.points();
        let mut runners = Vec::from_iter(self.runners.selected().into_iter().map(Some));
        if runners.is_empty() {
            runners.push(None);
        }
        let mut passes = Vec::new();
        for runner in runners {
            let schedule = self.in_named_order(&points).unwrap_or_else(|| self.in_building_order(&points, runner));
            passes.push(Pass { runner, schedule, on_reference: passes.is_empty() });
        }
        passes
    }

    /// A flaky check may fail again only after the same checks in the same order.
    fn in_named_order<'p>(&self, points: &[PointRef<'p>]) -> Option<Schedule<PointRef<'p>>> {
        if self.setup.options.devices.jobs() > 1 {
            return None;
        }
        Schedule::in_order_of(&self.setup.selection.filters, points)
    }

    fn in_building_order<'p>(&self, points: &[PointRef<'p>], runner: Option<&Runner>) -> Schedule<PointRef<'p>> {
        Schedule::new(match runner {
            Some(runner) => Survey::new(points, &self.setup.selection, &runner.device.info),
            None => Survey::without_builds(points),
        })
    }

    pub(super) fn run(&self, passes: Vec<Pass>) -> Result<()> {
        for Pass { runner, schedule, on_reference } in passes {
            let device = runner.map(|runner| &runner.device.info);
            let label = device.map_or(DeviceInfo::REFERENCE, |device| &device.key);
            let jobs = self.setup.options.devices.jobs_with_memory(device.map_or(0, |device| device.global_bytes));
            let progress = Progress::new(label, schedule.items(), schedule.builds(), jobs);
            schedule.work_through(Threads::on(device, jobs), |work| {
                let started = Instant::now();
                self.run_point(work.item, runner, on_reference, &mut |_| {})?;
                progress.advance(&work.item.case.id, work.builds, started.elapsed());
                Ok(runner.map(Runner::take_time_in_builds).unwrap_or_default())
            })?;
            self.runners.stop_workers();
        }
        Ok(())
    }
}
