//! A run as data, read from its folder or from the baseline file that holds the same in short.

use super::{Entry, FORMAT, RunInfo, migrate};
use crate::folder::{normalised, write_file};
use crate::record::{BenchRecord, DriverError};
use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

pub const INFO_FILE: &str = "run.json";
pub const RESULTS_FILE: &str = "results.jsonl";
pub const BENCH_FILE: &str = "bench.jsonl";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub info: RunInfo,
    pub records: Vec<Entry>,
    pub timings: Vec<BenchRecord>,
    /// Where its pictures are. A baseline file has none.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

/// The format is read before the rest, so that a newer one is named as that and not as a missing field.
fn info_from(mut stored: Value) -> Result<RunInfo> {
    let format = &stored["format"];
    ensure!(*format == FORMAT, "it has format {format}, and this clconform reads format {FORMAT}");
    migrate::info(&mut stored);
    Ok(serde_json::from_value(stored)?)
}

impl Run {
    /// Opens a run folder or a baseline file.
    pub fn open(path: &Path) -> Result<Self> {
        let path = &super::latest::followed(path);
        let opened = if path.is_file() { Self::open_baseline(path) } else { Self::open_folder(path) };
        let mut run = opened.with_context(|| format!("cannot open the run {}", path.display()))?;
        migrate::records_and_timings(&mut run);
        let of_records = run.records.iter().map(|record| &record.device);
        let listed: HashSet<&String> = run.info.devices.iter().map(|device| &device.info.key).collect();
        for key in of_records.chain(run.timings.iter().map(|timing| &timing.device)) {
            ensure!(listed.contains(key), "{} has records of `{key}`, a device that it does not list", path.display());
        }
        Ok(run)
    }

    /// Reads only `run.json` of a run folder.
    pub fn open_info(folder: &Path) -> Result<RunInfo> {
        let text = std::fs::read(folder.join(INFO_FILE)).with_context(|| format!("it has no readable {INFO_FILE}"))?;
        info_from(serde_json::from_slice(&text).context(INFO_FILE)?).context(INFO_FILE)
    }

    fn open_folder(folder: &Path) -> Result<Self> {
        let bench_file = folder.join(BENCH_FILE);
        let real_folder = folder.canonicalize()?;
        let mut info = Self::open_info(folder)?;
        info.starting_folders().flatten().for_each(|start| *start = normalised(&real_folder.join(&start)));
        Ok(Run {
            info,
            records: read_lines(&folder.join(RESULTS_FILE))?,
            timings: if bench_file.exists() { read_lines(&bench_file)? } else { Vec::new() },
            folder: Some(real_folder),
        })
    }

    fn open_baseline(file: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Outline {
            info: Value,
        }
        const UNKNOWN: &str = "it is neither a run folder nor a file from `clconform baseline`";
        let mut text = Vec::new();
        GzDecoder::new(File::open(file)?).read_to_end(&mut text).context(UNKNOWN)?;
        let info = info_from(serde_json::from_slice::<Outline>(&text).context(UNKNOWN)?.info)?;
        Ok(Run { info, ..serde_json::from_slice(&text)? })
    }

    /// Keeps only what a comparison needs, which includes all that tells one failure from another.
    pub fn write_baseline(mut self, file: &Path) -> Result<()> {
        ensure!(self.info.finished.is_some(), "this run was not finished: `clconform run --resume` finishes it");
        if file.exists() {
            let name = file.display();
            let Ok(old) = Self::open_baseline(file) else {
                bail!("{name} exists and is no baseline file, so it is left alone")
            };
            if let Some(why) = self.covers_less_than(&old) {
                bail!("this run {why}, so {name} is left alone: choose another --out, or delete that file first");
            }
        }
        self.sort_records();
        self.info.leave_out_folders();
        for Entry { record, .. } in &mut self.records {
            // Its last words are all that tells one crash from another.
            if !matches!(record.error, Some(DriverError::Signal(_))) {
                record.log.clear();
            }
            record.pictures.clear();
            record.failures.iter_mut().for_each(|failure| failure.nearby.clear());
            if let Some(accuracy) = &mut record.accuracy {
                accuracy.curve = None;
            }
        }
        let mut packed = GzEncoder::new(Vec::new(), Compression::best());
        packed.write_all(&serde_json::to_vec(&self)?)?;
        write_file(file, packed.finish()?)
    }

    fn covers_less_than(&self, old: &Run) -> Option<String> {
        let [ours, theirs] = [&self.info, &old.info];
        let is_narrowed_alike = ours.filters == theirs.filters
            && ours.shard == theirs.shard
            && ours.injected_fault == theirs.injected_fault;
        let devices = |info: &RunInfo| info.devices.iter().filter(|device| device.planned > 0).count();
        if let Some(why) = ours.narrowness().filter(|_| !is_narrowed_alike) {
            Some(why)
        } else if ours.tier < theirs.tier {
            Some(format!("has only the {} tier", ours.tier))
        } else if ours.is_of_builtin_suite() != theirs.is_of_builtin_suite() {
            Some("is of another suite".into())
        } else if devices(ours) < devices(theirs) {
            Some("checked fewer devices".into())
        } else {
            (self.timings.is_empty() && !old.timings.is_empty()).then(|| "has no timings".into())
        }
    }

    pub fn sort_records(&mut self) {
        self.records.sort_by(|a, b| (&a.device, &a.id).cmp(&(&b.device, &b.id)));
    }

    pub fn keep_devices(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.info.devices.retain(|device| is_kept(&device.info.key));
        self.records.retain(|record| is_kept(&record.device));
        self.timings.retain(|timing| is_kept(&timing.device));
    }

    pub fn records_of<'a>(&'a self, device: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.records.iter().filter(move |record| record.device == device)
    }

    /// Each device's records, in one pass. A device with none has an empty list.
    pub fn records_by_device(&self) -> HashMap<&str, Vec<&Entry>> {
        let mut lists: HashMap<&str, Vec<&Entry>> =
            self.info.devices.iter().map(|device| (device.info.key.as_str(), Vec::new())).collect();
        for record in &self.records {
            lists.entry(&record.device).or_default().push(record);
        }
        lists
    }
}

/// A last line that a kill has torn is left out. Damage anywhere else is an error.
fn read_lines<T: DeserializeOwned>(file: &Path) -> Result<Vec<T>> {
    let reader = BufReader::new(File::open(file).with_context(|| format!("cannot read {}", file.display()))?);
    let mut lines = reader.split(b'\n').enumerate().peekable();
    let mut items = Vec::new();
    while let Some((index, line)) = lines.next() {
        let line = line?;
        let is_last = lines.peek().is_none();
        match serde_json::from_slice(&line) {
            Ok(item) => items.push(item),
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) if is_last && !error.is_data() => {}
            Err(error) => bail!("{}:{}: {error}", file.display(), index + 1),
        }
    }
    Ok(items)
}

pub fn to_lines<T: Serialize>(items: &[T]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for item in items {
        serde_json::to_writer(&mut bytes, item)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}
