//! What changed between two runs.

use super::speed::{SpeedPair, Speeds};
use crate::names::named_enum;
use crate::plan::DeviceInfo;
use crate::record::{Meaning, Record, Status};
use crate::store::Run;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Comparing")]
pub struct CompareOptions {
    /// Says which new device is which old one; may repeat
    #[arg(long = "match", value_name = "OLD_KEY=NEW_KEY", value_parser = key_pair)]
    pub matches: Vec<(String, String)>,
    /// Fail when outputs that still pass have other bits
    #[arg(long)]
    pub fail_on_drift: bool,
    /// A slowdown counts when its whole confidence interval is above this
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    pub noise: f64,
}

fn key_pair(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(old, new)| (old.into(), new.into())).ok_or("expected OLD_KEY=NEW_KEY")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=1000.0).contains(percent))
        .ok_or("expected 0 to 1000 percent")
}

named_enum! {
    /// The regressions come first.
    pub enum ChangeKind as "change" {
        DeviceVanished = "vanished device",
        NewFailure = "new failure",
        NoLongerJudged = "pass that is now skipped",
        Vanished = "vanished check",
        CapabilityLost = "lost capability",
        Slowdown = "slowdown",
        Drift = "drift",
        InputChanged = "input changed",
        NewlyWaived = "newly waived failure",
        OtherFailure = "failure that changed",
        Fixed = "fixed",
        Speedup = "speed-up",
        CapabilityChanged = "changed capability",
        NowRuns = "skip that now runs",
        NewCheck = "new check",
        NewDevice = "new device",
    }
}

#[derive(Clone, Serialize)]
pub struct Change {
    pub kind: ChangeKind,
    /// The new key, unless the device has vanished.
    pub device: String,
    pub id: String,
    pub detail: String,
    pub is_regression: bool,
}

#[derive(Clone, Serialize)]
pub struct Comparison {
    pub baseline_date: String,
    /// For each matched device its new key, and its old and new driver.
    pub drivers: Vec<[String; 3]>,
    pub changes: Vec<Change>,
    pub speeds: Vec<SpeedPair>,
    pub noise_percent: f64,
    pub notes: Vec<String>,
}

/// Compares two stored runs, and gives the new one's records the meaning that they have against the old.
pub fn compare_stored(old: &Run, new: &mut Run, options: &CompareOptions) -> anyhow::Result<Comparison> {
    let pairs = super::match_devices(&old.info.devices, &new.info.devices, &options.matches)?;
    let statuses = pairs.iter().flat_map(|(before, after)| {
        old.records_of(before).map(move |record| ((after.as_str(), record.id.as_str()), record.status))
    });
    let statuses: HashMap<_, _> = statuses.collect();
    for record in &mut new.records {
        let before = statuses.get(&(record.device.as_str(), record.id.as_str())).copied();
        record.meaning = Meaning::of(record.status, record.waiver.as_ref().map(|waiver| waiver.status), before);
    }
    Ok(compare_runs(old, new, &pairs, options))
}

/// `pairs` holds old and new keys.
pub fn compare_runs(old: &Run, new: &Run, pairs: &[(String, String)], options: &CompareOptions) -> Comparison {
    let (mut changes, mut drivers, mut speeds, mut notes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut add = |device: &str, (kind, id, detail): Found| {
        let is_regression = kind < ChangeKind::Drift || kind == ChangeKind::Drift && options.fail_on_drift;
        changes.push(Change { kind, device: device.into(), id, detail, is_regression });
    };
    let matched = Vec::from_iter(
        pairs
            .iter()
            .filter_map(|(before, after)| Some((&old.info.device(before)?.info, &new.info.device(after)?.info))),
    );
    for device in old
        .info
        .devices
        .iter()
        .map(|device| &device.info)
        .filter(|device| !matched.iter().any(|(before, _)| before == device))
    {
        add(
            &device.key,
            (ChangeKind::DeviceVanished, device.key.clone(), format!("{} ({})", device.name, device.driver())),
        );
    }
    for device in new
        .info
        .devices
        .iter()
        .map(|device| &device.info)
        .filter(|device| !pairs.iter().any(|(_, after)| *after == device.key))
    {
        add(&device.key, (ChangeKind::NewDevice, device.key.clone(), format!("{} ({})", device.name, device.driver())));
    }
    for &(before, after) in &matched {
        let mut found = record_changes(old.records_of(&before.key), new.records_of(&after.key));
        if !after.is_reference() {
            drivers.push([after.key.clone(), before.driver(), after.driver()]);
            found.extend(capability_changes(before, after));
            let timings = |run: &Run, key: &str| {
                Vec::from_iter(run.timings.iter().filter(|timing| timing.device == key).cloned())
            };
            let (timed, band) =
                (Speeds::new(&timings(old, &before.key), &timings(new, &after.key)), 1.0 + options.noise / 100.0);
            found.extend(timed.changes(band));
            if timed.pairs.is_empty() {
                notes.push(format!(
                    "speed was not compared on {}: both runs need timings of the same workloads (--bench)",
                    after.key
                ));
            }
            notes.extend(timed.blind_spot(&after.key, band));
            speeds.extend(timed.pairs);
        }
        found.into_iter().for_each(|change| add(&after.key, change));
    }
    if old.info.suite_digest != new.info.suite_digest {
        notes.push("the two runs are of different suites, so a change may come from the cases or kernels".into());
    }
    if old.info.finished.is_none() {
        notes.push("the old run was not finished, so it covers only part of its checks".into());
    }
    changes.sort_by(|a, b| (a.kind, &a.device, &a.id).cmp(&(b.kind, &b.device, &b.id)));
    Comparison {
        baseline_date: old.info.started.clone(),
        drivers,
        changes,
        speeds,
        noise_percent: options.noise,
        notes,
    }
}

/// A change's kind, id and detail.
pub(super) type Found = (ChangeKind, String, String);

fn record_changes<'a>(old: impl Iterator<Item = &'a Record>, new: impl Iterator<Item = &'a Record>) -> Vec<Found> {
    let mut old: HashMap<&str, &Record> = old.map(|record| (record.id.as_str(), record)).collect();
    let change = |after: &Record| {
        record_change(old.remove(after.id.as_str()), after).map(|(kind, detail)| (kind, after.id.clone(), detail))
    };
    let mut found: Vec<Found> = new.filter_map(change).collect();
    // Which sizes a benchmark reaches depends on its speed, so its checks come and go.
    let vanished = old.into_values().filter(|record| !record.is_of_bench());
    found.extend(vanished.map(|record| (ChangeKind::Vanished, record.id.clone(), format!("was {}", record.status))));
    found
}

fn record_change(before: Option<&Record>, after: &Record) -> Option<(ChangeKind, String)> {
    let now =
        if after.reason.is_empty() { after.status.to_string() } else { format!("{}: {}", after.status, after.reason) };
    let failure = if after.meaning == Meaning::Waived { ChangeKind::NewlyWaived } else { ChangeKind::NewFailure };
    let Some(before) = before else {
        let kind = if after.status.is_failure() { failure } else { ChangeKind::NewCheck };
        return (after.status.is_failure() || !after.is_of_bench()).then_some((kind, now));
    };
    let has_same_input = before.input_digest == after.input_digest;
    let kind = match (before.status, after.status) {
        (was, is) if is.is_failure() && !was.is_failure() => failure,
        (Status::Pass, Status::Skip | Status::Measured) => ChangeKind::NoLongerJudged,
        _ if !has_same_input => ChangeKind::InputChanged,
        (was, Status::Pass) if was.is_failure() => ChangeKind::Fixed,
        (was, _)
            if was.is_failure()
                && before.meaning == Meaning::Waived
                && after.meaning.fails_the_run()
                && was != after.status =>
        {
            failure
        }
        (was, is) if was.is_failure() && was != is => ChangeKind::OtherFailure,
        (Status::Skip, Status::Pass | Status::Measured) => ChangeKind::NowRuns,
        (Status::Measured, Status::Skip) => ChangeKind::CapabilityChanged,
        (_, Status::Pass | Status::Measured) if before.output_digest != after.output_digest => {
            return Some((ChangeKind::Drift, format!("still {}, but the output's bits changed", after.status)));
        }
        _ => return None,
    };
    Some((kind, format!("{}was {}, now {now}", if has_same_input { "" } else { "its input changed; " }, before.status)))
}

fn capability_changes(old: &DeviceInfo, new: &DeviceInfo) -> Vec<Found> {
    let amounts = |device: &DeviceInfo| {
        [
            ("fp64", device.fp64.into()),
            ("denormals", device.denormals.into()),
            ("correctly rounded divide and sqrt", device.rounded_divide_sqrt.into()),
            ("largest work-group", device.max_work_group as u64),
            ("local memory", device.local_bytes),
            ("largest image width", device.max_image_size[0] as u64),
        ]
    };
    // Drivers derive some limits from the memory that happens to be free, so only the first four can regress.
    let kind = |is_loss: bool| if is_loss { ChangeKind::CapabilityLost } else { ChangeKind::CapabilityChanged };
    let changed = amounts(old).into_iter().zip(amounts(new)).enumerate().filter(|(_, (was, is))| was != is);
    let mut found: Vec<Found> = changed
        .map(|(i, ((name, was), (_, is)))| (kind(is < was && i < 4), name.into(), format!("{was} became {is}")))
        .collect();
    for (name, was, is) in
        [("device name", &old.name, &new.name), ("OpenCL version", &old.opencl_version, &new.opencl_version)]
    {
        found.extend((was != is).then(|| (kind(false), name.into(), format!("{was} became {is}"))));
    }
    for (name, was, is) in
        [("extensions", &old.extensions, &new.extensions), ("image formats", &old.image_formats, &new.image_formats)]
    {
        let (was, is) = (BTreeSet::from_iter(was), BTreeSet::from_iter(is));
        for (is_loss, names) in
            [(true, &was - &is), (false, &is - &was)].into_iter().filter(|(_, names)| !names.is_empty())
        {
            let names = Vec::from_iter(names.into_iter().cloned()).join(", ");
            found.push((kind(is_loss), name.into(), format!("{} {names}", if is_loss { "lost" } else { "gained" })));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_of_records_is_called_what_it_is() {
        let record = |status, input: &str, output: &str| Record {
            status,
            meaning: Meaning::of(status, None, None),
            input_digest: input.into(),
            output_digest: output.into(),
            ..Record::default()
        };
        let kind = |before: &Record, after: Record| record_change(Some(before), &after).map(|(kind, _)| kind);
        let (passed, failed) = (record(Status::Pass, "i", "o"), record(Status::Fail, "i", "x"));
        assert_eq!(kind(&passed, passed.clone()), None);
        assert_eq!(kind(&failed, failed.clone()), None);
        assert_eq!(kind(&passed, record(Status::Pass, "i", "p")), Some(ChangeKind::Drift));
        assert_eq!(kind(&passed, record(Status::Pass, "j", "p")), Some(ChangeKind::InputChanged));
        assert_eq!(kind(&passed, record(Status::Flaky, "j", "p")), Some(ChangeKind::NewFailure));
        assert_eq!(kind(&passed, record(Status::Skip, "i", "")), Some(ChangeKind::NoLongerJudged));
        assert_eq!(kind(&failed, passed), Some(ChangeKind::Fixed));
    }
}
