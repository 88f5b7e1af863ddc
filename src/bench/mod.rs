//! Timings. A time counts only if the output that came with it is right.

mod bandwidth;
mod contest;
mod entrant;
mod measurement;
mod resize;
mod statistics;
mod transfers;
mod workload;

pub use workload::{Size, Workload, builtin_workloads, selects_a_transfer, sizes, workloads};

use crate::driver::HostTrouble;
use crate::execute::{Crew, Runner, Selection, Tamper};
use crate::plan::DeviceInfo;
use crate::record::{BenchRecord, Record};
use crate::store::RunInfo;
use crate::terminal::progress_bar;
use anyhow::Result;
use entrant::{Entrant, Station};
use transfers::HOST_WORKLOADS;

/// Where the results of timing go.
pub trait Logbook {
    /// Keeps the record of the check that comes with a timing.
    fn keep(&self, record: Record) -> Result<()>;
    fn keep_timing(&self, timing: BenchRecord) -> Result<()>;
    fn amend(&self, change: &dyn Fn(&mut RunInfo));
    /// Whether a timing looks slower than the baseline's, so that it should be sampled again.
    fn looks_slower(&self, timing: &BenchRecord) -> bool;
    fn is_interrupted(&self) -> bool;
}

pub struct Bench<'a, 'device> {
    pub crew: &'a Crew<'device>,
    pub selection: &'a Selection,
    pub tamper: Tamper<'a>,
    pub times_reference: bool,
    /// Whether uploads, read-backs, maps and the latency of a launch are timed too.
    pub times_transfers: bool,
    pub logbook: &'a dyn Logbook,
}

impl<'a, 'device> Bench<'a, 'device> {
    /// Only one worker is busy at any time.
    pub fn run(&self, workloads: &[Workload]) -> Result<()> {
        let has_transfers = self.times_transfers && selects_a_transfer(self.selection);
        if workloads.is_empty() && !has_transfers {
            return Ok(());
        }
        self.crew.stop_workers();
        let stations = self.stations()?;
        let bar = progress_bar("timing", workloads.len());
        for workload in bar.wrap_iter(workloads.iter()).take_while(|_| !self.logbook.is_interrupted()) {
            bar.set_message(workload.name.clone());
            self.time_workload(workload, &stations)?;
        }
        if has_transfers {
            self.time_transfers(&stations)?;
        }
        Ok(())
    }

    /// The devices that can be timed, and the reference. The run says why any other is left out.
    fn stations(&self) -> Result<Vec<Station<'a, 'device>>> {
        let mut stations = Vec::new();
        for runner in self.crew.selected() {
            stations.extend(self.station_of(runner)?);
        }
        if self.times_reference {
            stations.push(Station { runner: None, bytes_per_second: bandwidth::of_host() });
        }
        self.logbook.amend(&|info| {
            for device in &mut info.devices {
                let station = stations.iter().find(|station| station.key() == device.info.key);
                device.copy_gb_per_s = station.map(|station| station.bytes_per_second / 1e9);
            }
        });
        Ok(stations)
    }

    fn station_of(&self, runner: &'a Runner<'device>) -> Result<Option<Station<'a, 'device>>> {
        let DeviceInfo { key, lacks_compiler, .. } = &runner.device.info;
        if *lacks_compiler || !runner.device.info.handling().is_timed {
            let why = if *lacks_compiler { "has no compiler" } else { "is a simulator" };
            self.logbook.amend(&|info| info.warnings.push(format!("{key} {why}, and is not timed")));
            return Ok(None);
        }
        match runner.with_lane(bandwidth::of_device) {
            Ok(bytes_per_second) => Ok(Some(Station { runner: Some(runner), bytes_per_second })),
            Err(error) if error.is::<HostTrouble>() => Err(error),
            Err(error) => {
                self.logbook.amend(&|info| {
                    info.problems.push(format!("the copy bandwidth of {key} cannot be measured: {error}"))
                });
                Ok(None)
            }
        }
    }

    /// From the smallest size up. A variant goes on to the next size only if it promises to be quick enough there.
    fn time_workload(&self, workload: &Workload, stations: &[Station]) -> Result<()> {
        let mut earlier: Vec<BenchRecord> = Vec::new();
        for sized in &workload.points {
            let is_quick_enough = |station: &Station, variant: &str| {
                let mut own =
                    earlier.iter().filter(|timing| timing.device == station.key() && timing.variant == variant);
                own.next_back()
                    .map_or(earlier.is_empty(), |timing| sized.seconds_at(timing.mpixels_per_s) <= sized.most_seconds)
            };
            let timings = entrant::time_point(self, workload, &sized.point, stations, &is_quick_enough)?;
            earlier.extend(timings);
        }
        earlier.into_iter().try_for_each(|timing| self.logbook.keep_timing(timing))
    }

    fn time_transfers(&self, stations: &[Station]) -> Result<()> {
        for workload in
            HOST_WORKLOADS.iter().filter(|workload| workload::is_selected_transfer(workload, self.selection))
        {
            let entrants = stations.iter().filter_map(|station| Entrant::of_transfer(workload, station)).collect();
            for timing in contest::hold(entrants, self.logbook)? {
                self.logbook.keep_timing(timing)?;
            }
        }
        Ok(())
    }
}
