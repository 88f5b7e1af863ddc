//! Turns a whole recording into a folder of cases.

use super::application::Interrupts;
use super::case_file::CaseText;
use super::draft::{Draft, was_accepted};
use super::folder::CaptureFolder;
use super::manifest::{CaseEntry, Manifest};
use super::program::Program;
use super::reading::ReadAs;
use super::recording::{DeviceName, Kernel, Launch, Recording};
use super::replay::Replay;
use super::spool::Spool;
use super::summary::note;
use super::tolerance::Arithmetic;
use crate::driver::{Device, discover};
use crate::execute::{WorkerSlot, in_parallel};
use crate::plan::DeviceInfo;
use crate::registry::Registry;
use crate::terminal::{progress_bar, warn};
use anyhow::Result;
use indexmap::IndexMap;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::sync::Mutex;
use std::time::Duration;

/// Longer names of kernels are cut to this, in the names of cases and files.
const LONGEST_NAME: usize = 80;

pub struct Converter<'a> {
    pub spool: &'a Spool,
    pub command: Vec<String>,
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
    kernel: &'a Kernel,
    launch: &'a Launch,
}

/// What the threads of a conversion share.
struct Shared<'a> {
    folder: &'a CaptureFolder,
    manifest: Mutex<Manifest>,
    /// Each `--read-as` that has met its parameter.
    used_readings: Mutex<BTreeSet<String>>,
    bar: indicatif::ProgressBar,
}

impl Converter<'_> {
    /// An earlier capture in the folder stays if no launch was recorded.
    pub fn convert(&self, recording: &Recording, folder: &mut CaptureFolder) -> Result<Manifest> {
        let mut manifest = Manifest::new(self.command.clone());
        for kernel in recording.kernels.values() {
            manifest.kernel(&kernel.name).count(self.spool.counts(kernel.id));
        }
        for launch in &recording.unrecorded {
            if let Some(kernel) = recording.kernels.get(&launch.kernel) {
                manifest.kernel(&kernel.name).miss(launch.reason.clone());
            }
        }
        let launches = Vec::from_iter(
            recording.launches.iter().filter(|launch| self.open(launch).is_ok_and(|file| was_accepted(&file))),
        );
        if launches.is_empty() {
            return Ok(manifest);
        }
        folder.clear()?;
        let planned = name_cases(recording, &launches, folder);
        // If this is killed, the next capture still knows the folder and these cases for its own.
        manifest.files = planned.iter().map(|case| format!("{}.yaml", case.name)).collect();
        folder.write_manifest(&manifest)?;

        note(format!("clconform: replaying {} recorded launches", planned.len()));
        let bar = progress_bar("replay", planned.len());
        let shared = Shared { folder, manifest: Mutex::new(manifest), used_readings: Mutex::default(), bar };
        let mut by_device: IndexMap<&DeviceName, Vec<Planned>> = IndexMap::new();
        for case in planned {
            by_device.entry(&case.launch.device).or_default().push(case);
        }
        for (device, cases) in by_device {
            shared.manifest.lock().unwrap().devices.push(device.clone());
            self.convert_on(device, cases, &shared)?;
        }
        shared.bar.finish_and_clear();

        let used_readings = shared.used_readings.into_inner().unwrap();
        for unused in self.read_as.iter().filter(|told| !used_readings.contains(&told.text)) {
            warn(format!("--read-as {} fits no parameter of a captured kernel", unused.text));
        }
        let mut manifest = shared.manifest.into_inner().unwrap();
        manifest.files = folder.own_files();
        folder.write_manifest(&manifest)?;
        Ok(manifest)
    }

    fn open(&self, launch: &Launch) -> std::io::Result<File> {
        File::open(self.spool.folder.join(&launch.file))
    }

    /// The application may have been shown a driver that is neither named nor installed.
    fn find_device(&self, wanted: &DeviceName) -> Option<Device> {
        let is_it = |Device { info, .. }: &Device| {
            info.name == wanted.name && info.platform == wanted.platform && info.driver_version == wanted.driver_version
        };
        let among = |drivers: &[String]| discover(drivers, self.timeout).ok()?.devices.into_iter().find(is_it);
        let named = self.named_devices.iter().find(|device| is_it(device)).cloned();
        named.or_else(|| among(std::slice::from_ref(&wanted.library))).or_else(|| among(&[]))
    }

    fn convert_on(&self, name: &DeviceName, cases: Vec<Planned>, shared: &Shared) -> Result<()> {
        let device = self.find_device(name);
        let as_named = DeviceInfo {
            name: name.name.clone(),
            platform: name.platform.clone(),
            driver_version: name.driver_version.clone(),
            ..DeviceInfo::default()
        };
        let info = device.as_ref().map_or(&as_named, |device| &device.info);
        // A program's launches go to one worker, which builds it once.
        let mut by_program: IndexMap<&[u64], Vec<Planned>> = IndexMap::new();
        for case in cases {
            by_program.entry(&case.kernel.units).or_default().push(case);
        }
        let idle_lanes = Mutex::new(Vec::new());
        in_parallel(Vec::from_iter(by_program), self.jobs, |(units, cases)| {
            let idle = idle_lanes.lock().unwrap().pop();
            let slot = idle.or_else(|| device.as_ref().map(|device| WorkerSlot::new(device, self.timeout)));
            let folder = &shared.folder.path;
            let mut replay =
                Replay { folder, registry: self.registry, interrupts: self.interrupts, device: info, slot };
            let program = Program::load(self.spool, units, &info.extensions);
            for case in cases {
                shared.bar.set_message(case.name.clone());
                let converted = match &program {
                    Ok(program) => self.convert_one(&case, program, &mut replay, shared),
                    Err(error) => Err(anyhow::anyhow!("{error:#}")),
                };
                let mut manifest = shared.manifest.lock().unwrap();
                match converted {
                    Ok(entry) => manifest.kernel(&case.kernel.name).cases.push(entry),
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
        let draft = Draft::new(kernel, case.launch, program, &self.open(case.launch)?, self.read_as)?;
        // The disk need not hold the launch twice.
        std::fs::remove_file(self.spool.folder.join(&case.launch.file)).ok();
        let is_used = |told: &&ReadAs| draft.parameters.iter().any(|parameter| told.fits(kernel, &parameter.name));
        shared.used_readings.lock().unwrap().extend(self.read_as.iter().filter(is_used).map(|told| told.text.clone()));

        let may_hold_floats = draft.arithmetic() != Arithmetic::Integers;
        let untyped = draft.outputs().filter(|output| may_hold_floats && output.reading.is_guess);
        let untyped_outputs = untyped.map(|output| output.name.clone()).collect();
        let device = replay.device;
        let origin = format!("Captured from {} on {} ({}).", self.command[0], device.name, device.driver());
        let mut text = CaseText { name: &case.name, draft, origin, device, not_judged: None };
        replay.settle(&mut text)?;
        Ok(CaseEntry { name: case.name.clone(), not_judged: text.not_judged, untyped_outputs })
    }
}

/// Numbers the launches of each function in the order of the application.
fn name_cases<'a>(recording: &'a Recording, launches: &[&'a Launch], folder: &CaptureFolder) -> Vec<Planned<'a>> {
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
        planned.push(Planned { name, kernel, launch });
    }
    planned
}
