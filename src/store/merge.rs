//! Joins shards, nextest's parts and machines into one run.

use super::run::INFO_FILE;
use super::{DeviceEntry, Entry, Profile, Run, RunInfo};
use crate::names::slug;
use crate::record::{BenchRecord, CheckId};
use crate::written::Written;
use anyhow::{Context, Result, ensure};
use indexmap::{IndexMap, IndexSet};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The runs at `paths`. A folder that is no run stands for the runs in it.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Run>> {
    find_all(paths).iter().map(|part| Run::open(part)).collect()
}

/// Where those runs are. Each comes once, under its real path.
pub fn find_all(paths: &[PathBuf]) -> IndexSet<PathBuf> {
    paths
        .iter()
        .flat_map(|path| runs_at(&super::latest::followed(path)))
        .map(|part| part.canonicalize().unwrap_or(part))
        .collect()
}

fn runs_at(path: &Path) -> Vec<PathBuf> {
    let is_run = |folder: &Path| folder.join(INFO_FILE).exists();
    // Nextest's parts lie one folder further down.
    let is_reached = |found: &walkdir::DirEntry| {
        let parent = found.path().parent().and_then(Path::file_name).unwrap_or_default();
        found.depth() == 1 || parent.to_string_lossy().starts_with("nextest-")
    };
    let inside = walkdir::WalkDir::new(path).min_depth(1).max_depth(2).follow_links(true).sort_by_file_name();
    let parts: Vec<PathBuf> = inside
        .into_iter()
        .flatten()
        .filter(|found| is_reached(found) && is_run(found.path()))
        .map(|found| found.into_path())
        .collect();
    if is_run(path) || parts.is_empty() { vec![path.into()] } else { parts }
}

/// The files of the pictures that a run's records name.
pub fn pictures(run: &Run) -> Vec<PathBuf> {
    let Some(folder) = &run.folder else { return Vec::new() };
    let pictures = run.records.iter().flat_map(|record| &record.pictures);
    pictures
        .filter_map(|picture| Path::new(&picture.file).file_name())
        .map(|name| folder.join("images").join(name))
        .collect()
}

pub fn copy_pictures(files: &[PathBuf], out: &Path) -> Result<()> {
    // Pictures are named by content, so machines that agree have the same ones.
    let mut copied = HashSet::new();
    for file in files {
        let name = file.file_name().unwrap_or_default();
        // A run that was passed on without its pictures still merges.
        if !copied.contains(name)
            && let Ok(bytes) = std::fs::read(file)
        {
            Written::of_report(out).write(&format!("images/{}", name.display()), bytes)?;
            copied.insert(name);
        }
    }
    Ok(())
}

/// The merged run claims no more than the weakest of its parts, and does not depend on their order.
/// Without a `profile` it has that of the parts.
pub fn merge(mut runs: Vec<Run>, profile: Option<Profile>) -> Result<Run> {
    runs.sort_by_cached_key(|run| (RunInfo::instant(&run.info.started), run.info.shard, run.folder.clone()));
    let infos: Vec<&RunInfo> = runs.iter().map(|run| &run.info).collect();
    let profile = if profile.is_some() { profile } else { common_profile(&infos)? };
    let mut merged = Run { info: RunInfo { profile, ..merge_infos(&infos)? }, ..Run::default() };
    let mut columns = Vec::new();
    for mut run in runs {
        let mut by_device = HashMap::<String, Vec<Entry>>::new();
        for entry in run.records {
            by_device.entry(entry.device.clone()).or_default().push(entry);
        }
        for mut device in std::mem::take(&mut run.info.devices) {
            device.recipe = Some(run.info.recipe_of(&device));
            let records = by_device.remove(&device.info.key).unwrap_or_default();
            let timings = run.timings.extract_if(.., |timing| timing.device == device.info.key).collect();
            column_for(&mut columns, &device, &records).add(&device, records, timings);
        }
    }
    for Column { device, records, timings } in columns {
        merged.info.devices.push(device);
        merged.records.extend(records.into_values());
        merged.timings.extend(timings);
    }
    merged.sort_records();
    Ok(merged)
}

fn common_profile(infos: &[&RunInfo]) -> Result<Option<Profile>> {
    let mut profiles = Vec::new();
    for info in infos {
        add_new(&mut profiles, info.profile.as_slice());
    }
    let names: Vec<&str> = profiles.iter().map(|profile| profile.name.as_str()).collect();
    ensure!(
        profiles.len() <= 1,
        "these runs have different profiles ({}): choose one with --profile",
        names.join(", ")
    );
    Ok(profiles.pop())
}

fn merge_infos(infos: &[&RunInfo]) -> Result<RunInfo> {
    let first = *infos.first().context("there is no run to merge")?;
    let mut merged = RunInfo { devices: Vec::new(), part_commands: Vec::new(), ..first.clone() };
    for part in infos {
        ensure!(
            part.suite_digest == first.suite_digest,
            "these are runs of different suites (digests {} and {}, versions {} and {}), so they cannot be merged",
            first.suite_digest,
            part.suite_digest,
            first.version,
            part.version
        );
        merged.finished = match (merged.finished, &part.finished) {
            (Some(ours), Some(theirs)) => {
                Some(std::cmp::max_by_key(ours, theirs.clone(), |date| RunInfo::instant(date)))
            }
            _ => None,
        };
        merged.tier = merged.tier.min(part.tier);
        merged.cases_above_tier.extend(part.cases_above_tier.iter().cloned());
        merged.repeat = merged.repeat.min(part.repeat);
        merged.injected_fault = merged.injected_fault.or(part.injected_fault.clone());
        if part.shard != merged.shard || part.shard.is_some_and(|shard| shard.count == 1) {
            merged.shard = None;
        }
        add_new(&mut merged.part_commands, part.commands());
        add_new(&mut merged.filters, &part.filters);
        add_new(&mut merged.drivers, &part.drivers);
        add_new(&mut merged.problems, &part.problems);
        add_new(&mut merged.warnings, &part.warnings);
    }
    Ok(merged)
}

fn add_new<T: PartialEq + Clone>(all: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !all.contains(item) {
            all.push(item.clone());
        }
    }
}

/// A device of the merged run.
struct Column {
    device: DeviceEntry,
    records: IndexMap<CheckId, Entry>,
    timings: Vec<BenchRecord>,
}

/// Records join those of the same model and driver if they repeat none of its checks, as shards do.
/// Otherwise they are another machine's, and get a device of their own.
fn column_for<'a>(columns: &'a mut Vec<Column>, device: &DeviceEntry, records: &[Entry]) -> &'a mut Column {
    if let Some(index) = columns.iter().position(|column| column.can_take(device, records)) {
        return &mut columns[index];
    }
    let own_key = device.info.key.clone();
    let host = device.machine.split(' ').next().unwrap_or_default();
    let on_host = format!("{own_key}@{}", slug(host));
    let mut keys = [own_key, on_host.clone()].into_iter().chain((2..).map(|number| format!("{on_host}-{number}")));
    let mut device = device.clone();
    let taken: HashSet<&String> = columns.iter().map(|column| &column.device.info.key).collect();
    device.info.key = keys.find(|key| !taken.contains(key)).expect("the keys never end");
    columns.push_mut(Column { device, records: IndexMap::new(), timings: Vec::new() })
}

impl Column {
    fn can_take(&self, device: &DeviceEntry, records: &[Entry]) -> bool {
        let [ours, theirs] = [&self.device.info, &device.info];
        let has_same_key = ours.key.split('@').next() == theirs.key.split('@').next();
        let is_same_model = has_same_key && ours.name == theirs.name && ours.driver() == theirs.driver();
        let is_repeated = |record: &Entry| !record.id.is_of_probe() && self.records.contains_key(&record.id);
        is_same_model && (ours.is_reference() || !records.iter().any(is_repeated))
    }

    fn add(&mut self, device: &DeviceEntry, records: Vec<Entry>, timings: Vec<BenchRecord>) {
        let own = &mut self.device;
        own.planned = own.planned.max(device.planned);
        own.copy_gb_per_s = own.copy_gb_per_s.or(device.copy_gb_per_s);
        own.add_machines(&device.machine);
        add_new(&mut own.required_as, &device.required_as);
        add_new(&mut own.doubts, &device.doubts);
        add_new(&mut own.accepted_losses, &device.accepted_losses);
        for mut entry in records {
            // Every machine checks the reference and probes its drivers. One record stays, and a failure must show.
            if entry.status.is_failure() || !self.records.contains_key(&entry.id) {
                entry.record.device.clone_from(&own.info.key);
                self.records.insert(entry.id.clone(), entry);
            }
        }
        if !own.info.is_reference() || self.timings.is_empty() {
            self.timings
                .extend(timings.into_iter().map(|timing| BenchRecord { device: own.info.key.clone(), ..timing }));
        }
    }
}
