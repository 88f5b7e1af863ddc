//! Turns a whole recording into a folder of cases.

use super::application::Interrupts;
use super::application::find_device;
use super::case_file::CaseText;
use super::choice;
use super::draft::Draft;
use super::folder::CaptureFolder;
use super::program::Program;
use super::reading::ReadAs;
use super::recording::{Kernel, Launch, Recording, UsedDevice};
use super::replay::{Replay, Settled};
use super::shared::Counter;
use super::spool::Spool;
use super::summary::note;
use crate::driver::Device;
use crate::execute::{WorkerSlot, in_parallel};
use crate::plan::DeviceInfo;
use crate::registry::Registry;
use crate::store::capture::{CaseEntry, Manifest};
use crate::terminal::{progress_bar, warn};
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;
use std::time::Duration;

/// Longer names of kernels are cut to this, in the names of cases and files.
const LONGEST_NAME: usize = 80;

pub struct Converter<'a> {
    pub spool: &'a Spool,
    pub folder: &'a CaptureFolder,
    pub registry: &'a Registry,
    pub interrupts: &'a Interrupts,
    pub read_as: &'a [ReadAs],
    /// The devices of the drivers that the user named.
    pub named_devices: Vec<Device>,
    pub timeout: Duration,
    pub jobs: usize,
}

/// A launch that is to be a case.
struct Planned<'a> {
    name: String,
    /// An index into the manifest's devices.
    device: usize,
    kernel: &'a Kernel,
    launch: &'a Launch,
}

/// What the threads of a conversion share.
struct Shared {
    /// What each case's `about` starts with.
    origin: String,
    manifest: Mutex<Manifest>,
    /// Each `--read-as` that has met its parameter.
    used_readings: Mutex<BTreeSet<String>>,
    bar: indicatif::ProgressBar,
}

impl Converter<'_> {
    /// Writes the cases to the folder in which the capture is built, and adds them and all kernels to the manifest.
    pub fn convert(&self, recording: &Recording, mut manifest: Manifest) -> Result<Manifest> {
        for kernel in recording.kernels.values() {
            let counts = self.spool.counts(kernel.id);
            let entry = manifest.kernel(&kernel.name);
            entry.launches += counts.of(Counter::Launched);
            entry.alike += counts.of(Counter::Alike);
            entry.over_launch_limit += counts.of(Counter::OverLaunchLimit);
            entry.over_size_limit += counts.of(Counter::OverSizeLimit);
            entry.filtered_out += counts.of(Counter::FilteredOut);
        }
        for launch in &recording.unrecorded {
            if let Some(kernel) = recording.kernels.get(&launch.kernel) {
                manifest.kernel(&kernel.name).miss(launch.reason.clone());
            }
        }
        let launches = choice::launches(recording, self.spool);
        if launches.is_empty() {
            return Ok(manifest);
        }
        let devices = IndexSet::from_iter(launches.iter().map(|launch| &launch.device));
        manifest.devices = devices.iter().map(|device| device.identity.clone()).collect();
        let planned = name_cases(recording, &launches, &devices, self.folder);

        note(format!("clconform: replaying {} recorded launches", planned.len()));
        let shared = Shared {
            origin: format!("Captured from {}", manifest.program),
            manifest: Mutex::new(manifest),
            used_readings: Mutex::default(),
            bar: progress_bar("replay", planned.len()),
        };
        for (index, device) in devices.iter().enumerate() {
            self.convert_on(device, planned.iter().filter(|case| case.device == index).collect(), &shared)?;
        }
        shared.bar.finish_and_clear();

        let used_readings = shared.used_readings.into_inner().unwrap();
        for unused in self.read_as.iter().filter(|told| !used_readings.contains(&told.text)) {
            warn(format!("--read-as {} fits no parameter of a captured kernel", unused.text));
        }
        let mut manifest = shared.manifest.into_inner().unwrap();
        for kernel in manifest.kernels.values_mut() {
            // Threads end in any order.
            kernel.cases.sort_by_key(|case| (case.name.len(), case.name.clone()));
        }
        manifest.files = self.folder.new_files()?;
        Ok(manifest)
    }

    fn convert_on(&self, used: &UsedDevice, cases: Vec<&Planned>, shared: &Shared) -> Result<()> {
        let device = find_device(used, &self.named_devices, self.timeout);
        let name = &used.identity;
        let as_named = DeviceInfo {
            name: name.name.clone(),
            platform: name.platform.clone(),
            driver_version: name.driver_version.clone(),
            ..DeviceInfo::default()
        };
        let info = device.as_ref().map_or(&as_named, |device| &device.info);
        // A program's launches go to one worker, which builds it once.
        let mut by_program: IndexMap<&[u64], Vec<&Planned>> = IndexMap::new();
        for case in cases {
            by_program.entry(&case.kernel.units).or_default().push(case);
        }
        let folder = &self.folder.next();
        let idle_lanes = Mutex::new(Vec::new());
        in_parallel(Vec::from_iter(by_program), self.jobs, |(units, cases)| {
            let idle = idle_lanes.lock().unwrap().pop();
            let slot = idle.or_else(|| device.as_ref().map(|device| WorkerSlot::new(device, self.timeout)));
            let mut replay =
                Replay { folder, registry: self.registry, interrupts: self.interrupts, device: info, slot };
            let program = Program::load(self.spool, units, &info.extensions);
            for case in cases {
                shared.bar.set_message(case.name.clone());
                let converted = match &program {
                    Ok(program) => self.convert_one(case, program, &mut replay, shared),
                    Err(error) => Err(anyhow::anyhow!("{error:#}")),
                };
                let mut manifest = shared.manifest.lock().unwrap();
                match converted {
                    Ok(entry) => manifest.kernel(&case.kernel.name).cases.push(entry),
                    // A full disk must not pass for a kernel that cannot be captured.
                    Err(error) if error.chain().any(|cause| cause.is::<std::io::Error>()) => return Err(error),
                    Err(error) => manifest.kernel(&case.kernel.name).miss(format!("{error:#}")),
                }
                shared.bar.inc(1);
            }
            idle_lanes.lock().unwrap().extend(replay.slot);
            Ok(())
        })
    }

    fn convert_one(
        &self,
        case: &Planned,
        program: &Program,
        replay: &mut Replay,
        shared: &Shared,
    ) -> Result<CaseEntry> {
        let kernel = &case.kernel.name;
        let draft = Draft::new(kernel, case.launch, program, &self.spool.open(case.launch)?, self.read_as)?;
        // The disk need not hold the launch twice.
        std::fs::remove_file(self.spool.folder.join(&case.launch.file)).ok();
        let is_used = |told: &&ReadAs| draft.parameters.iter().any(|parameter| told.fits(kernel, &parameter.name));
        shared.used_readings.lock().unwrap().extend(self.read_as.iter().filter(is_used).map(|told| told.text.clone()));

        let device = replay.device;
        let origin = format!("{} on {} ({}).", shared.origin, device.name, device.driver());
        let prefix = &self.folder.name_prefix();
        let mut text = CaseText { prefix, name: &case.name, draft, origin, device, flaw: None };
        let Settled { written, not_judged } = replay.settle(&mut text, &self.folder.edits_to(&case.name))?;
        Ok(CaseEntry { name: case.name.clone(), device: Some(case.device), not_judged, written: Some(written) })
    }
}

/// Numbers the launches of each function in the order of the application.
fn name_cases<'a>(
    recording: &'a Recording,
    launches: &[&'a Launch],
    devices: &IndexSet<&UsedDevice>,
    folder: &CaptureFolder,
) -> Vec<Planned<'a>> {
    // Some file systems ignore letter case.
    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut planned = Vec::new();
    for &launch in launches {
        let Some(kernel) = recording.kernels.get(&launch.kernel) else { continue };
        let plain = kernel.name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
        let stem: String = plain.take(LONGEST_NAME).collect();
        let count = counts.entry(stem.to_lowercase()).or_default();
        let name = loop {
            *count += 1;
            if !folder.is_taken(&format!("{stem}_{count}.yaml")) {
                break format!("{stem}_{count}");
            }
        };
        planned.push(Planned { name, device: devices.get_index_of(&launch.device).unwrap_or(0), kernel, launch });
    }
    planned
}
