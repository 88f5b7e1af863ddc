//! One thing to time on one device, and how to take a round of its samples.

use super::measurement::Measurement;
use super::timing_group::TimingGroup;
use super::transfers::HostWorkload;
use super::workload::id_of_transfer;
use super::{Bench, Wanted, resize};
use crate::case::{Case, Point};
use crate::driver::HostTrouble;
use crate::execute::{Checked, Runner, Trial};
use crate::judge::PointData;
use crate::plan::{DeviceInfo, DeviceKind, Timing, TimingRequest};
use crate::record::{BenchRecord, Record, Status};
use crate::task::Allowance;
use anyhow::Result;
use std::time::Instant;

/// Drivers report a cache level of their own choosing, and NVIDIA's leaves out its L2.
const LEAST_CACHE_BYTES: u64 = 64 << 20;

/// A device that is being timed, or with no runner the reference.
#[derive(Clone, Copy)]
pub struct TimedDevice<'a, 'device> {
    pub runner: Option<&'a Runner<'device>>,
    pub bytes_per_second: f64,
}

pub struct TimedVariant<'a> {
    /// `None` if no device runs it, as with the reference.
    pub device: Option<&'a DeviceInfo>,
    pub measurement: Measurement,
    pub take_round: Box<dyn Fn(TimingRequest) -> Result<Round> + 'a>,
}

#[derive(Default)]
pub struct Round {
    /// Of the check that came with the samples. They count only if it is sound.
    pub record: Option<Record>,
    pub samples: Vec<Timing>,
    pub build_seconds: f64,
    pub transfer_seconds: f64,
}

impl<'a> TimedDevice<'a, '_> {
    fn device(&self) -> Option<&'a DeviceInfo> {
        self.runner.map(|runner| &runner.device.info)
    }

    pub fn key(&self) -> &str {
        self.device().map_or(DeviceInfo::REFERENCE, |device| &device.key)
    }

    pub fn kind(&self) -> DeviceKind {
        self.device().map_or(DeviceKind::Cpu, |device| device.kind)
    }

    /// `bytes` are the least that one pass must move.
    fn measurement(&self, label: BenchRecord, bytes: usize) -> Measurement {
        let cache_bytes = self.device().map_or(0, |device| device.cache_bytes).max(LEAST_CACHE_BYTES);
        let label = BenchRecord {
            device: self.key().into(),
            floor_us: bytes as f64 / self.bytes_per_second * 1e6,
            may_be_cached: (bytes as u64) < 2 * cache_bytes,
            ..label
        };
        Measurement { label, kind: self.kind(), needs_wall_clock: false, rounds: Vec::new() }
    }

    fn measurement_of_point(&self, point: &Point, variant: &str, math: &str) -> Measurement {
        let label = label(point.id.workload(), variant, math, resize::size_of(point));
        self.measurement(label, least_bytes(point))
    }
}

fn label(workload: String, variant: &str, math: &str, size: [usize; 2]) -> BenchRecord {
    BenchRecord { workload, variant: variant.into(), math: math.into(), size, ..BenchRecord::default() }
}

/// Runs a series of a point's variants on all devices together, as far as `is_wanted` holds.
pub fn run_series_of_point(
    bench: &Bench,
    timing_group: &mut TimingGroup,
    case: &Case,
    point: &Point,
    timed_devices: &[TimedDevice],
    is_wanted: Wanted,
) -> Result<()> {
    let checks_on = |timed_device: &TimedDevice| -> Vec<_> {
        point
            .checks()
            .filter(|check| bench.selection.has_check(&check.id()) && is_wanted(timed_device, check.variant))
            .collect()
    };
    let has_reference =
        |timed_device: &TimedDevice| point.judge.is_op() && is_wanted(timed_device, DeviceInfo::REFERENCE);
    if !timed_devices.iter().any(|timed_device| {
        if timed_device.runner.is_some() { !checks_on(timed_device).is_empty() } else { has_reference(timed_device) }
    }) {
        return Ok(());
    }
    let mut point_data = PointData::new(point)?;
    let mut timed_variants = Vec::new();
    let mut answered = Vec::new();
    for timed_device in timed_devices {
        let Some(runner) = timed_device.runner else { continue };
        let unanswered = bench.runners.ask_oracle(case, point, &mut point_data, runner)?;
        for check in checks_on(timed_device) {
            match &unanswered {
                Some(attempt) => {
                    let record = attempt.record(check, &point_data, timed_device.key());
                    timed_variants.push(TimedVariant::that_ends_in(record, point, timed_device));
                }
                None => answered.push((timed_device, check)),
            }
        }
    }
    for (timed_device, check) in answered {
        let trial = Trial { edit_plan: Some(bench.edit_plan), ..Trial::new(case, check, &point_data) };
        timed_variants.extend(TimedVariant::of_check(trial, timed_device));
    }
    for timed_device in
        timed_devices.iter().filter(|timed_device| timed_device.runner.is_none() && has_reference(timed_device))
    {
        timed_variants.push(TimedVariant::of_reference(point, &point_data, timed_device));
    }
    timing_group.run_series(&timed_variants, bench.recorder)
}

impl<'a> TimedVariant<'a> {
    fn of_check(trial: Trial<'a>, timed_device: &TimedDevice<'a, '_>) -> Option<Self> {
        let runner = timed_device.runner?;
        let take_round = move |request| {
            let Checked { record, attempt } = runner.check(Trial { timing: Some(request), ..trial }, 1, &|_| false)?;
            let transfer_seconds = attempt.outcome.transfer_seconds;
            Ok(Round {
                record: Some(record),
                samples: attempt.outcome.timings,
                build_seconds: attempt.build_seconds,
                transfer_seconds,
            })
        };
        let check = trial.check;
        let measurement = timed_device.measurement_of_point(check.point, check.variant, check.math.name());
        Some(TimedVariant { device: timed_device.device(), measurement, take_round: Box::new(take_round) })
    }

    /// One that cannot be run, for the reason that `record` gives.
    fn that_ends_in(record: Record, point: &Point, timed_device: &TimedDevice) -> Self {
        let measurement = timed_device.measurement_of_point(point, &record.variant, &record.math);
        let take_round = move |_| Ok(Round { record: Some(record.clone()), ..Round::default() });
        TimedVariant { device: None, measurement, take_round: Box::new(take_round) }
    }

    fn of_reference(point: &'a Point, point_data: &'a PointData, timed_device: &TimedDevice) -> Self {
        let take_round = move |request: TimingRequest| {
            let started = Instant::now();
            let mut samples = Vec::new();
            while samples.is_empty()
                || samples.len() < request.samples && started.elapsed().as_secs_f64() < request.seconds
            {
                let pass = Instant::now();
                drop(std::hint::black_box(point.trace(&point_data.inputs, Allowance::default(), None)));
                samples.push(Timing { by_wall: pass.elapsed().as_secs_f64(), ..Timing::default() });
            }
            Ok(Round { samples, ..Round::default() })
        };
        let measurement = timed_device.measurement_of_point(point, DeviceInfo::REFERENCE, "strict");
        TimedVariant { device: None, measurement, take_round: Box::new(take_round) }
    }

    pub fn of_transfer(workload: &'a HostWorkload, timed_device: &TimedDevice<'a, '_>) -> Option<Self> {
        let runner = timed_device.runner?;
        let record = Record::new(id_of_transfer(workload), timed_device.key(), Status::Pass);
        let label = label(workload.name.into(), &record.variant, &record.math, workload.size());
        let take_round = move |request| match runner.with_slot(|slot| workload.time(slot, request)) {
            Ok(samples) => Ok(Round { record: Some(record.clone()), samples, ..Round::default() }),
            Err(error) if error.is::<HostTrouble>() => Err(error),
            Err(error) => {
                let record = Record { status: Status::Error, reason: format!("{error:#}"), ..record.clone() };
                Ok(Round { record: Some(record), ..Round::default() })
            }
        };
        let measurement = Measurement { needs_wall_clock: true, ..timed_device.measurement(label, workload.bytes()) };
        Some(TimedVariant { device: timed_device.device(), measurement, take_round: Box::new(take_round) })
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
