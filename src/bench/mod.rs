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

use crate::case::{Case, Point};
use crate::driver::HostTrouble;
use crate::execute::{Crew, Runner, Selection, Tamper};
use crate::plan::DeviceInfo;
use crate::record::{BenchRecord, Record};
use crate::store::RunInfo;
use crate::terminal::progress_bar;
use anyhow::Result;
use contest::Contest;
use entrant::{Entrant, Station};
use transfers::{HOST_WORKLOADS, HostWorkload};

/// Where the results of timing go.
pub trait Logbook {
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

/// What a contest is about.
#[derive(Clone, Copy)]
enum Work<'a> {
    Point(&'a Case, &'a Point),
    Transfer(&'a HostWorkload),
}

struct Heat<'a> {
    work: Work<'a>,
    contest: Contest,
}

/// Whether a variant is to be timed on a station.
type Wanted<'a> = &'a dyn Fn(&Station, &str) -> bool;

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
        let mut heats = self.first_laps(workloads, &stations)?;
        self.further_laps(&mut heats, &stations)?;
        let mut timings: Vec<BenchRecord> = heats.iter().flat_map(|heat| heat.contest.timings()).collect();
        timings.sort_by_key(|timing| stations.iter().position(|station| station.key() == timing.device));
        timings.into_iter().try_for_each(|timing| self.logbook.keep_timing(timing))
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

    fn first_laps<'w>(&self, workloads: &'w [Workload], stations: &[Station]) -> Result<Vec<Heat<'w>>> {
        let mut heats = Vec::new();
        let bar = progress_bar("timing", workloads.len());
        for workload in bar.wrap_iter(workloads.iter()).take_while(|_| !self.logbook.is_interrupted()) {
            bar.set_message(workload.name.clone());
            heats.extend(self.first_laps_of(workload, stations)?);
        }
        for transfer in &HOST_WORKLOADS {
            if self.times_transfers && workload::is_selected_transfer(transfer, self.selection) {
                heats.push(self.first_lap(Work::Transfer(transfer), stations, &|_, _| true)?);
            }
        }
        Ok(heats)
    }

    /// From the smallest size up. A variant goes on to the next size only if it promises to be quick enough there.
    fn first_laps_of<'w>(&self, workload: &'w Workload, stations: &[Station]) -> Result<Vec<Heat<'w>>> {
        let mut heats: Vec<Heat> = Vec::new();
        for sized in &workload.points {
            let earlier: Vec<BenchRecord> = heats.iter().flat_map(|heat| heat.contest.timings()).collect();
            let is_quick_enough = |station: &Station, variant: &str| {
                let mut own =
                    earlier.iter().filter(|timing| timing.device == station.key() && timing.variant == variant);
                own.next_back()
                    .map_or(earlier.is_empty(), |timing| sized.seconds_at(timing.mpixels_per_s) <= sized.most_seconds)
            };
            heats.push(self.first_lap(Work::Point(workload.case, &sized.point), stations, &is_quick_enough)?);
        }
        Ok(heats)
    }

    fn first_lap<'w>(&self, work: Work<'w>, stations: &[Station], is_wanted: Wanted) -> Result<Heat<'w>> {
        let mut heat = Heat { work, contest: Contest::default() };
        self.run_lap(&mut heat, stations, is_wanted)?;
        Ok(heat)
    }

    fn further_laps(&self, heats: &mut [Heat], stations: &[Station]) -> Result<()> {
        loop {
            let open: Vec<&mut Heat> = heats.iter_mut().filter(|heat| !heat.contest.is_over()).collect();
            if open.is_empty() {
                return Ok(());
            }
            self.crew.stop_workers();
            let bar = progress_bar("timing again", open.len());
            for heat in bar.wrap_iter(open.into_iter()) {
                let awaited = heat.contest.awaited();
                let is_awaited = |station: &Station, variant: &str| {
                    awaited.iter().any(|label| label.device == station.key() && label.variant == variant)
                };
                self.run_lap(heat, stations, &is_awaited)?;
            }
        }
    }

    fn run_lap(&self, heat: &mut Heat, stations: &[Station], is_wanted: Wanted) -> Result<()> {
        let contest = &mut heat.contest;
        match heat.work {
            _ if self.logbook.is_interrupted() => contest.end(self.logbook),
            Work::Point(case, point) => entrant::run_lap_of_point(self, contest, case, point, stations, is_wanted),
            Work::Transfer(transfer) => {
                let entrants =
                    Vec::from_iter(stations.iter().filter_map(|station| Entrant::of_transfer(transfer, station)));
                contest.run_lap(&entrants, self.logbook)
            }
        }
    }
}
