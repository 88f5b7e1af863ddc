//! Joins shards, nextest's parts and machines into one run.

use super::run::INFO_FILE;
use super::{DeviceEntry, Run};
use crate::folder::write_file;
use anyhow::{Context, Result, ensure};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The runs at `paths`. A folder that is no run stands for the runs in it.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Run>> {
    let (mut runs, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let inside = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_nextest_run =
            |folder: &PathBuf| folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("nextest-"));
        let candidates = inside(path).chain(inside(path).filter(is_nextest_run).flat_map(|run| inside(&run)));
        let mut parts: Vec<PathBuf> = candidates.filter(|part| part.join(INFO_FILE).exists()).collect();
        if path.join(INFO_FILE).exists() || parts.is_empty() {
            parts = vec![path.clone()];
        }
        parts.sort();
        for part in parts.iter().filter(|part| seen.insert(part.canonicalize().unwrap_or(part.to_path_buf()))) {
            runs.push(Run::open(part)?);
        }
    }
    Ok(runs)
}

/// Copies the pictures that a run's records name.
pub fn copy_pictures(run: &Run, out: &Path) -> Result<()> {
    let names = run
        .records
        .iter()
        .flat_map(|record| &record.pictures)
        .filter_map(|picture| Path::new(&picture.file).file_name());
    for (name, folder) in names.filter_map(|name| Some((name, run.folder.as_ref()?))) {
        // A run that was passed on without its pictures still merges.
        if let Ok(bytes) = std::fs::read(folder.join("images").join(name)) {
            write_file(&out.join("images").join(name), bytes)?;
        }
    }
    Ok(())
}

/// The merged run claims no more than the weakest of its parts.
pub fn merge(runs: &[Run]) -> Result<Run> {
    let mut info = runs.first().context("there is no run to merge")?.info.clone();
    info.devices.clear();
    let mut merged = Run { info, records: Vec::new(), timings: Vec::new(), folder: None };
    let mut recorded: HashMap<String, HashSet<String>> = HashMap::new();
    let shards: HashSet<_> = runs.iter().map(|run| run.info.shard).collect();
    for run in runs {
        let (ours, theirs) = (&mut merged.info, &run.info);
        ensure!(
            theirs.suite_digest == ours.suite_digest,
            "these are runs of different suites (digests {} and {}, versions {} and {}), so they cannot be merged",
            ours.suite_digest,
            theirs.suite_digest,
            ours.version,
            theirs.version
        );
        ours.started = ours.started.clone().min(theirs.started.clone());
        ours.finished = ours.finished.clone().zip(theirs.finished.clone()).map(|(a, b)| a.max(b));
        (ours.tier, ours.repeat) = (ours.tier.min(theirs.tier), ours.repeat.min(theirs.repeat));
        ours.injected_fault = ours.injected_fault.take().or(theirs.injected_fault.clone());
        add_new(&mut ours.filters, &theirs.filters);
        add_new(&mut ours.drivers, &theirs.drivers);
        add_new(&mut ours.problems, &theirs.problems);
        add_new(&mut ours.warnings, &theirs.warnings);
        for device in &run.info.devices {
            add_device(&mut merged, &mut recorded, run, device);
        }
    }
    merged.info.shard = merged.info.shard.filter(|shard| shards.len() == 1 && shard.count > 1);
    merged.records.sort_by(|a, b| (&a.device, &a.id).cmp(&(&b.device, &b.id)));
    Ok(merged)
}

fn add_new<T: PartialEq + Clone>(all: &mut Vec<T>, more: &[T]) {
    all.extend(more.iter().filter(|item| !all.contains(item)).cloned().collect::<Vec<_>>());
}

/// Records join those of the same model and driver if they repeat none of its checks, as shards do.
/// Otherwise they are another machine's, and get a device of their own.
fn add_device(merged: &mut Run, recorded: &mut HashMap<String, HashSet<String>>, run: &Run, device: &DeviceEntry) {
    let (info, is_reference) = (&device.info, device.info.is_reference());
    let is_same = |known: &&mut DeviceEntry| {
        let has_same_identity = (&known.info.name, known.info.driver()) == (&info.name, info.driver())
            && known.info.key.split('@').next() == info.key.split('@').next();
        has_same_identity
            && (is_reference || !run.records_of(&info.key).any(|record| recorded[&known.info.key].contains(&record.id)))
    };
    let key = if let Some(known) = merged.info.devices.iter_mut().find(is_same) {
        known.planned = known.planned.max(device.planned);
        known.copy_gb_per_s = known.copy_gb_per_s.or(device.copy_gb_per_s);
        if !known.machine.split("; ").any(|machine| machine == device.machine) {
            known.machine += &format!("; {}", device.machine);
        }
        known.info.key.clone()
    } else {
        let on_host =
            format!("{}@{}", info.key, crate::names::slug(device.machine.split(' ').next().unwrap_or_default()));
        let mut keys = [info.key.clone(), on_host.clone()].into_iter().chain((2..).map(|n| format!("{on_host}-{n}")));
        let mut entry = device.clone();
        entry.info.key = keys.find(|key| !recorded.contains_key(key)).unwrap_or_default();
        merged.info.devices.push(entry);
        merged.info.devices[merged.info.devices.len() - 1].info.key.clone()
    };
    let (ids, timed) =
        (recorded.entry(key.clone()).or_default(), merged.timings.iter().any(|timing| timing.device == key));
    for record in run.records_of(&info.key) {
        // Every machine checks the reference. One record stays, and a failure on any of them must show.
        match (ids.insert(record.id.clone()), record.status.is_failure()) {
            (true, _) => {}
            (false, true) => merged.records.retain(|known| (&known.device, &known.id) != (&key, &record.id)),
            (false, false) => continue,
        }
        merged.records.push(crate::record::Record { device: key.clone(), ..record.clone() });
    }
    let timings = run.timings.iter().filter(|timing| timing.device == info.key && !(is_reference && timed));
    merged.timings.extend(timings.map(|timing| crate::record::BenchRecord { device: key.clone(), ..timing.clone() }));
}
