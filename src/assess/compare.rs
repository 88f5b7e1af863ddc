//! What changed between two runs.

use super::drift::{Direction, Drift};
use super::speed::{self, SpeedPair, Speeds};
use super::{DevicePair, capabilities, check_changes, match_devices};
use crate::names::named_enum;
use crate::record::{BenchRecord, Tier};
use crate::store::{DeviceEntry, Entry, Run};
use serde::Serialize;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Comparing")]
pub struct CompareOptions {
    /// Says which new device is which old one; may repeat
    #[arg(long = "match", value_name = "OLD_KEY=NEW_KEY")]
    pub matches: Vec<DevicePair>,
    /// Fail when outputs that still pass have other bits
    #[arg(long)]
    pub fail_on_drift: bool,
    /// A slowdown counts when its whole confidence interval is above this
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    pub noise: f64,
}

impl CompareOptions {
    /// `noise` as a ratio of two times.
    pub fn band(&self) -> f64 {
        1.0 + self.noise / 100.0
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=1000.0).contains(&percent) => Ok(percent),
        _ => Err("expected 0 to 1000 percent"),
    }
}

/// An earlier run, and which of today's devices stands for each of its own.
#[derive(Clone)]
pub struct Baseline {
    pub run: Run,
    pub pairs: Vec<DevicePair>,
}

impl Baseline {
    pub fn new(run: Run, devices_now: &[DeviceEntry], options: &CompareOptions) -> anyhow::Result<Self> {
        Ok(Baseline { pairs: match_devices(&run.info.devices, devices_now, &options.matches)?, run })
    }

    /// Today's key of one of the baseline's devices.
    pub fn key_now(&self, old_key: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.old == old_key).map(|pair| pair.new.as_str())
    }

    /// Whether its own timing of the same thing was faster by more than the noise band.
    pub fn was_faster_than(&self, timing: &BenchRecord, options: &CompareOptions) -> bool {
        let mut own = self.run.timings.iter().filter(|old| self.key_now(&old.device) == Some(&timing.device));
        own.any(|old| speed::looks_slower(old, timing, options.band()))
    }

    /// The device that today's `key` stands for.
    pub(super) fn device_behind(&self, key: &str) -> Option<&DeviceEntry> {
        self.run.info.device(&self.pairs.iter().find(|pair| pair.new == key)?.old)
    }
}

named_enum! {
    /// In the order in which they are shown.
    pub enum ChangeKind as "change" {
        DeviceVanished = "vanished device",
        Unfinished = "unfinished run",
        NewFailure = "new failure",
        WorseFailure = "failure that got worse",
        NoLongerJudged = "pass that is now skipped",
        Vanished = "vanished check",
        CapabilityLost = "lost capability",
        Slowdown = "slowdown",
        Drift = "drift",
        InputChanged = "input changed",
        NewlyWaived = "newly waived failure",
        NewFormality = "new formality",
        AcceptedLoss = "accepted loss",
        OtherFailure = "failure that changed",
        FailureNowSkipped = "failure that is now skipped",
        Fixed = "fixed",
        Speedup = "speed-up",
        CapabilityChanged = "changed capability",
        NowRuns = "skip that now runs",
        NewCheck = "new check",
        NewDevice = "new device",
    }
}

impl ChangeKind {
    /// Whether each change of this kind is a failing record, and so in one of the groups of failures.
    pub fn is_a_failure(self) -> bool {
        matches!(self, ChangeKind::NewFailure | ChangeKind::WorseFailure)
    }

    fn is_regression(self, options: &CompareOptions) -> bool {
        use ChangeKind::*;
        match self {
            DeviceVanished | Unfinished | NewFailure | WorseFailure | NoLongerJudged | Vanished | CapabilityLost
            | Slowdown => true,
            Drift => options.fail_on_drift,
            InputChanged | NewlyWaived | NewFormality | AcceptedLoss | OtherFailure | FailureNowSkipped | Fixed
            | Speedup | CapabilityChanged | NowRuns | NewCheck | NewDevice => false,
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Change {
    pub kind: ChangeKind,
    /// The new key, unless the device has vanished.
    pub device: String,
    /// A check's id, or the name of a timing, a capability or a device.
    pub id: String,
    pub detail: String,
    pub is_regression: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drift: Option<Drift>,
    /// For a timing, the new time over the old.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ratio: Option<f64>,
}

impl Change {
    /// `compare` fills in the device, and whether it is a regression.
    pub(super) fn new(kind: ChangeKind, id: impl ToString, detail: String) -> Self {
        Change {
            kind,
            device: String::new(),
            id: id.to_string(),
            detail,
            is_regression: false,
            drift: None,
            time_ratio: None,
        }
    }

    /// Among changes of one kind, those that matter most sort first.
    fn rank(&self) -> impl PartialOrd {
        let drift = self.drift.as_ref().map_or((Direction::Unknown, [0.0; 3]), Drift::rank);
        (drift, self.time_ratio.map(|ratio| -ratio.ln().abs()))
    }
}

#[derive(Clone, Default, Serialize)]
pub struct Comparison {
    pub baseline_date: String,
    pub drivers: Vec<DriverPair>,
    /// By kind, and then those first that matter most.
    pub changes: Vec<Change>,
    pub speeds: Vec<SpeedPair>,
    pub noise_percent: f64,
    pub notes: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct DriverPair {
    /// The device's new key.
    pub device: String,
    pub old: String,
    pub new: String,
}

pub fn compare(baseline: &Baseline, new: &Run, options: &CompareOptions) -> Comparison {
    let old = &baseline.run;
    let mut comparison =
        Comparison { baseline_date: old.info.started.clone(), noise_percent: options.noise, ..Comparison::default() };
    for before in &old.info.devices {
        match baseline.key_now(&before.info.key).and_then(|key| new.info.device(key)) {
            Some(after) => comparison.add_device(Side { run: old, device: before }, Side { run: new, device: after }),
            None => comparison.add_lone_device(ChangeKind::DeviceVanished, before),
        }
    }
    for after in &new.info.devices {
        if !baseline.pairs.iter().any(|pair| pair.new == after.info.key) {
            comparison.add_lone_device(ChangeKind::NewDevice, after);
        }
    }
    if old.info.suite_digest != new.info.suite_digest {
        comparison
            .notes
            .push("the two runs are of different suites, so a change may come from the cases or kernels".into());
    }
    if let Some(why) = old.info.narrowness() {
        comparison.notes.push(format!("the baseline {why}, so it does not show all that the old driver did"));
    }
    for change in &mut comparison.changes {
        change.is_regression = change.kind.is_regression(options);
    }
    comparison.changes.sort_by(|a, b| {
        let by_size = a.rank().partial_cmp(&b.rank()).unwrap_or(std::cmp::Ordering::Equal);
        a.kind.cmp(&b.kind).then(by_size).then((&a.device, &a.id).cmp(&(&b.device, &b.id)))
    });
    comparison
}

/// A device in the old run or in the new.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub run: &'a Run,
    pub device: &'a DeviceEntry,
}

impl<'a> Side<'a> {
    pub fn records(self) -> impl Iterator<Item = &'a Entry> {
        self.run.records_of(&self.device.info.key)
    }

    pub fn tier(self) -> Tier {
        self.run.info.recipe_of(self.device).tier
    }

    fn timings(self) -> Vec<BenchRecord> {
        self.run.timings.iter().filter(|timing| timing.device == self.device.info.key).cloned().collect()
    }
}

impl Comparison {
    pub fn regressions(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.is_regression)
    }

    fn add(&mut self, device: &DeviceEntry, changes: Vec<Change>) {
        self.changes.extend(changes.into_iter().map(|change| Change { device: device.info.key.clone(), ..change }));
    }

    fn add_lone_device(&mut self, kind: ChangeKind, device: &DeviceEntry) {
        let info = &device.info;
        self.add(device, vec![Change::new(kind, &info.key, format!("{} ({})", info.name, info.driver()))]);
    }

    fn add_device(&mut self, old: Side, new: Side) {
        let [before, after] = [&old.device.info, &new.device.info];
        let losses = capabilities::accepted_losses(before, new.device);
        self.add(new.device, check_changes::between(old, new, &losses));
        if after.is_reference() {
            return;
        }
        self.drivers.push(DriverPair { device: after.key.clone(), old: before.driver(), new: after.driver() });
        self.add(new.device, capabilities::changes(before, new.device));
        self.add_speeds(old, new);
    }

    fn add_speeds(&mut self, old: Side, new: Side) {
        let key = &new.device.info.key;
        let band = 1.0 + self.noise_percent / 100.0;
        let is_one_run = old.run.info.started == new.run.info.started && old.device.machine == new.device.machine;
        let speeds = Speeds::new(&old.timings(), &new.timings(), is_one_run);
        self.add(new.device, speeds.changes(band));
        if new.run.info.finished.is_some() {
            self.add(new.device, speeds.vanished());
        }
        if speeds.pairs.is_empty() {
            self.notes.push(format!(
                "speed was not compared on {key}: both runs need timings of the same workloads (--bench)"
            ));
        }
        self.notes.extend(speeds.blind_spot(key, band));
        self.speeds.extend(speeds.pairs);
    }
}

#[test]
fn a_percentage_may_have_its_sign_and_must_be_in_range() {
    assert_eq!(["0", "12.5%", "1000"].map(percent), [Ok(0.0), Ok(12.5), Ok(1000.0)]);
    assert!(["-1", "1001", "nan", "ten"].map(percent).iter().all(Result::is_err));
}
