//! A run as data: `run.json`, its records, and the baseline file that holds the same in short.

use crate::assess::Profile;
use crate::case::Tier;
use crate::driver::DriverReport;
use crate::folder::write_file;
use crate::plan::DeviceInfo;
use crate::record::{BenchRecord, Record};
use crate::session::Shard;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

pub const FORMAT: u64 = 1;
pub const INFO_FILE: &str = "run.json";
pub const RESULTS_FILE: &str = "results.jsonl";
pub const BENCH_FILE: &str = "bench.jsonl";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunInfo {
    pub format: u64,
    pub version: String,
    pub suite_digest: String,
    /// Empty for the built-in suite.
    pub case_paths: Vec<PathBuf>,
    pub command: Vec<String>,
    pub started: String,
    pub finished: Option<String>,
    pub tier: Tier,
    pub filters: Vec<String>,
    /// Absent once all shards are merged.
    pub shard: Option<Shard>,
    pub repeat: usize,
    /// The fault that `--inject` put into every plan.
    pub injected_fault: Option<String>,
    pub profile: Option<Profile>,
    pub devices: Vec<DeviceEntry>,
    pub drivers: Vec<DriverReport>,
    /// What fails the run although no record shows it: a broken driver, or a required device that is missing.
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeviceEntry {
    #[serde(flatten)]
    pub info: DeviceInfo,
    pub machine: String,
    /// What `--driver` takes to load this device.
    pub driver_origin: Option<String>,
    /// The checks that all shards together must record.
    pub planned: usize,
    pub copy_gb_per_s: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub info: RunInfo,
    pub records: Vec<Record>,
    pub timings: Vec<BenchRecord>,
    /// Where its pictures are. A baseline file has none.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

impl RunInfo {
    pub fn now() -> String {
        chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, false)
    }

    pub fn device(&self, key: &str) -> Option<&DeviceEntry> {
        self.devices.iter().find(|device| device.info.key == key)
    }
}

impl DeviceEntry {
    pub fn new(info: DeviceInfo, driver_origin: Option<&str>, planned: usize) -> Self {
        let (host, os, arch) = (gethostname::gethostname(), std::env::consts::OS, std::env::consts::ARCH);
        let machine = format!("{} ({os}, {arch})", host.to_string_lossy());
        DeviceEntry { info, machine, driver_origin: driver_origin.map(String::from), planned, copy_gb_per_s: None }
    }

    pub fn of_reference(planned: usize) -> Self {
        let (key, name) = (DeviceInfo::REFERENCE.into(), "the CPU reference".into());
        let info = DeviceInfo {
            key,
            name,
            platform: "clconform".into(),
            driver_version: env!("CARGO_PKG_VERSION").into(),
            ..Default::default()
        };
        Self::new(info, None, planned)
    }
}

impl Run {
    /// Opens a run folder or a baseline file.
    pub fn open(path: &Path) -> Result<Self> {
        let opened = if path.is_file() { Self::open_baseline(path) } else { Self::open_folder(path) };
        let run = opened.with_context(|| format!("cannot open the run {}", path.display()))?;
        let mut devices =
            run.records.iter().map(|record| &record.device).chain(run.timings.iter().map(|timing| &timing.device));
        match devices.find(|key| run.info.device(key).is_none()) {
            Some(key) => bail!("{} has records of `{key}`, a device that it does not list", path.display()),
            None => Ok(run),
        }
    }

    fn open_folder(folder: &Path) -> Result<Self> {
        let text = std::fs::read(folder.join(INFO_FILE)).with_context(|| format!("it has no readable {INFO_FILE}"))?;
        let info: serde_json::Value = serde_json::from_slice(&text).context(INFO_FILE)?;
        check_format(&info)?;
        let timings = if folder.join(BENCH_FILE).exists() { read_lines(&folder.join(BENCH_FILE))? } else { Vec::new() };
        let (info, records) =
            (serde_json::from_value(info).context(INFO_FILE)?, read_lines(&folder.join(RESULTS_FILE))?);
        Ok(Run { info, records, timings, folder: Some(folder.canonicalize()?) })
    }

    fn open_baseline(file: &Path) -> Result<Self> {
        let reader = BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(file)?));
        let run: serde_json::Value = serde_json::from_reader(reader)
            .context("it is neither a run folder nor a file from `clconform baseline`")?;
        check_format(&run["info"])?;
        Ok(serde_json::from_value(run)?)
    }

    /// Keeps only what a comparison needs.
    pub fn write_baseline(mut self, file: &Path) -> Result<()> {
        self.records.sort_by(|a, b| (&a.device, &a.id).cmp(&(&b.device, &b.id)));
        for record in &mut self.records {
            (record.failure, record.accuracy, record.log, record.pictures) = Default::default();
        }
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        std::io::Write::write_all(&mut packed, &serde_json::to_vec(&self)?)?;
        write_file(file, packed.finish()?)
    }

    pub fn keep_devices(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.info.devices.retain(|device| is_kept(&device.info.key));
        self.records.retain(|record| is_kept(&record.device));
        self.timings.retain(|timing| is_kept(&timing.device));
    }

    pub fn records_of<'a>(&'a self, device: &'a str) -> impl Iterator<Item = &'a Record> {
        self.records.iter().filter(move |record| record.device == device)
    }
}

fn check_format(info: &serde_json::Value) -> Result<()> {
    ensure!(info["format"] == FORMAT, "it has format {}, and this clconform reads format {FORMAT}", info["format"]);
    Ok(())
}

/// A last line that a kill has torn is left out. Damage anywhere else is an error.
fn read_lines<T: DeserializeOwned>(file: &Path) -> Result<Vec<T>> {
    let reader = BufReader::new(std::fs::File::open(file).with_context(|| format!("cannot read {}", file.display()))?);
    let (mut lines, mut items) = (reader.split(b'\n').enumerate().peekable(), Vec::new());
    while let Some((index, line)) = lines.next() {
        let line = line?;
        match serde_json::from_slice(&line) {
            Ok(item) => items.push(item),
            Err(error) if line.trim_ascii().is_empty() || lines.peek().is_none() && !error.is_data() => {}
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
