//! Times workloads on one device, or on the reference.

use super::{Workload, bandwidth, resize, statistics};
use crate::case::{Check, Point};
use crate::execute::{Runner, Trial};
use crate::judge::Subject;
use crate::ops::Allowance;
use crate::plan::{DeviceInfo, DeviceKind, Timing, TimingRequest};
use crate::record::{BenchRecord, Status};
use crate::session::Session;
use anyhow::Result;
use std::time::Instant;

const SAMPLES: usize = 15;
const SAMPLE_SECONDS: f64 = 0.01;
/// A machine changes speed over seconds, so samples are spread over rounds.
const ROUNDS: usize = 3;
/// A slow workload gets fewer samples, so that a round takes about this long.
const ROUND_SECONDS: f64 = 0.15;
/// Drivers report a cache level of their own choosing, and NVIDIA's leaves out its L2.
const LEAST_CACHE_BYTES: u64 = 64 << 20;

pub struct Timer<'a, 'b> {
    session: &'b Session<'a>,
    runner: Option<&'b Runner<'a>>,
    bytes_per_second: f64,
}

/// What has been measured of one variant.
#[derive(Default)]
struct Measurement {
    rounds: Vec<Vec<Timing>>,
    build_seconds: f64,
    transfer_seconds: f64,
}

impl<'a, 'b> Timer<'a, 'b> {
    /// `None` if the device cannot be timed at all, which the run then says.
    pub fn new(session: &'b Session<'a>, runner: Option<&'b Runner<'a>>) -> Result<Option<Self>> {
        let mut timer = Timer { session, runner, bytes_per_second: 0.0 };
        let (key, mut info) = (timer.key().to_string(), session.info.lock().unwrap());
        if runner.is_some_and(|runner| !runner.device.info.handling().is_timed) {
            info.warnings.push(format!("{key} is a simulator, and is not timed"));
            return Ok(None);
        }
        session.runners.iter().for_each(Runner::stop_workers);
        match runner.map_or_else(|| Ok(bandwidth::of_host()), |runner| runner.with_lane(bandwidth::of_device)) {
            Ok(rate) => timer.bytes_per_second = rate,
            Err(reason) => {
                info.problems.push(format!("the copy bandwidth of {key} cannot be measured: {reason}"));
                return Ok(None);
            }
        }
        info.devices
            .iter_mut()
            .filter(|device| device.info.key == key)
            .for_each(|device| device.copy_gb_per_s = Some(timer.bytes_per_second / 1e9));
        session.folder.write_info(&info)?;
        Ok(Some(timer))
    }

    pub fn key(&self) -> &str {
        self.runner.map_or(DeviceInfo::REFERENCE, |runner| &runner.device.info.key)
    }

    pub fn time(
        &mut self,
        workload: &Workload,
        point: &Point,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<BenchRecord>> {
        let Some(runner) = self.runner else {
            let is_wanted = point.task.is_some() && is_wanted(DeviceInfo::REFERENCE);
            let measurement = is_wanted.then(|| time_reference(point)).transpose()?;
            return Ok(Vec::from_iter(
                measurement.map(|m| self.record(workload, point, [DeviceInfo::REFERENCE, "strict"], &m)),
            ));
        };
        let checks = self.session.setup.device_checks(point).filter(|check| is_wanted(check.variant));
        let mut measured: Vec<(Check, Option<Measurement>)> =
            checks.map(|check| (check, Some(Measurement::default()))).collect();
        if measured.is_empty() {
            return Ok(Vec::new());
        }
        let (device, mut subject) = (&runner.device.info, Subject::new(point)?);
        if let Some(attempt) = self.session.ask_oracle(workload.case, point, &mut subject, runner)? {
            measured.iter().try_for_each(|(check, _)| {
                self.session.keep(attempt.record(*check, &subject, &device.key), device).map(drop)
            })?;
            return Ok(Vec::new());
        }
        // Each round moves and checks all of the data again, and a GPU is steady on data this large.
        let rounds = if device.kind == DeviceKind::Cpu || self.may_be_cached(point) { ROUNDS } else { 1 };
        for round in 1..=rounds {
            for (check, slot) in &mut measured {
                let Some(measurement) = slot else { continue };
                let timing = Some(TimingRequest {
                    samples: SAMPLES / rounds,
                    sample_seconds: SAMPLE_SECONDS,
                    seconds: ROUND_SECONDS * (ROUNDS / rounds) as f64,
                });
                let inject = |plan: &mut _, is_used| {
                    self.session.setup.fault.iter().for_each(|fault| fault.inject(plan, is_used))
                };
                let trial = Trial { timing, tamper: Some(&inject), ..Trial::new(workload.case, *check, &subject) };
                let (record, attempt) = runner.with_lane(|lane| runner.check(lane, trial, 1, |_| false));
                measurement.rounds.push(attempt.outcome.timings);
                (measurement.build_seconds, measurement.transfer_seconds) =
                    (attempt.build_seconds, attempt.outcome.transfer_seconds);
                if !matches!(record.status, Status::Pass | Status::Measured) {
                    *slot = None;
                }
                if slot.is_none() || round == rounds {
                    self.session.keep(record, device)?;
                }
            }
        }
        let record = |(check, measurement): &(Check, Option<Measurement>)| {
            Some(self.record(workload, point, [check.variant, check.math.name()], measurement.as_ref()?))
        };
        Ok(measured.iter().filter_map(record).collect())
    }

    fn may_be_cached(&self, point: &Point) -> bool {
        let cache_bytes = self.runner.map_or(0, |runner| runner.device.info.cache_bytes).max(LEAST_CACHE_BYTES);
        (least_bytes(point) as u64) < 2 * cache_bytes
    }

    fn record(
        &self,
        workload: &Workload,
        point: &Point,
        [variant, math]: [&str; 2],
        measurement: &Measurement,
    ) -> BenchRecord {
        let by_events = statistics::events_are_sane(&measurement.rounds.concat());
        let microseconds =
            |timing: &Timing| (1e9 * if by_events { timing.by_events } else { timing.by_wall }).round() / 1e3;
        let rounds: Vec<Vec<f64>> =
            measurement.rounds.iter().map(|round| round.iter().map(microseconds).collect()).collect();
        let (median_us, size, bytes) =
            (statistics::median(&rounds.concat()), resize::size_of(point), least_bytes(point));
        let floor_us = bytes as f64 / self.bytes_per_second * 1e6;
        BenchRecord {
            workload: workload.name.clone(),
            device: self.key().into(),
            variant: variant.into(),
            math: math.into(),
            size,
            median_us,
            interval_us: statistics::interval(&rounds),
            scatter: statistics::scatter(&rounds),
            samples_us: rounds.concat(),
            floor_us,
            mpixels_per_s: (size[0] * size[1]) as f64 / median_us,
            share_of_bandwidth: floor_us / median_us,
            build_us: measurement.build_seconds * 1e6,
            transfer_us: measurement.transfer_seconds * 1e6,
            clock: if by_events { "events" } else { "wall" }.into(),
            may_be_cached: self.may_be_cached(point),
            // A CPU device's own threads hold up the one that enqueues.
            launch_bound: self.runner.is_some_and(|runner| runner.device.info.kind != DeviceKind::Cpu)
                && statistics::is_launch_bound(&measurement.rounds),
        }
    }
}

/// Every input read and every output written, as often as the operation cannot avoid.
fn least_bytes(point: &Point) -> usize {
    let is_written =
        |name: &String| point.kernel.as_ref().is_none_or(|kernel| kernel.written_outputs().any(|own| own == name));
    let read: usize = point.geometries.values().map(|input| input.shape().bytes()).sum();
    let written: usize =
        point.outputs.iter().filter(|(name, _)| is_written(name)).map(|(_, output)| output.shape.bytes()).sum();
    read * (1 + point.traits().extra_source_reads) + written
}

fn time_reference(point: &Point) -> Result<Measurement> {
    let inputs = point.load_inputs()?;
    let pass = || {
        let started = Instant::now();
        drop(std::hint::black_box(point.trace(&inputs, Allowance::default(), None)));
        Timing { by_wall: started.elapsed().as_secs_f64(), ..Timing::default() }
    };
    let samples = ((ROUND_SECONDS * ROUNDS as f64 / pass().by_wall) as usize).clamp(3, SAMPLES);
    Ok(Measurement { rounds: vec![(0..samples).map(|_| pass()).collect()], ..Measurement::default() })
}
