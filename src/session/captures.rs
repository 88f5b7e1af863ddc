//! What a run owes to the captures among its cases: a skip may mean that the application no longer works.

use crate::case::Suite;
use crate::driver::DeviceSet;
use crate::plan::{DeviceInfo, SkipCause};
use crate::record::{CaseId, DriverError, Record, Status};
use crate::store::Run;
use crate::store::capture::{CapturedDevice, Ending, Manifest};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Captures {
    captures: Vec<Capture>,
    /// A case is only replayed because the application has been seen to work, perhaps with other groups.
    pub are_rechecked: bool,
}

struct Capture {
    folder: PathBuf,
    manifest: Manifest,
    cases: HashMap<CaseId, CapturedCase>,
}

struct CapturedCase {
    device: Option<CapturedDevice>,
    was_judged: bool,
}

impl Captures {
    pub fn among(suite: &Suite) -> Result<Self> {
        let mut by_folder = BTreeMap::<&Path, Vec<_>>::new();
        for case in suite.cases.iter().filter(|_| !suite.is_builtin) {
            let folder = case.file.parent().filter(|folder| !folder.as_os_str().is_empty());
            by_folder.entry(folder.unwrap_or(Path::new("."))).or_default().push(case);
        }
        let mut captures = Vec::new();
        for (folder, own) in by_folder {
            let Some(manifest) = Manifest::open(folder)? else { continue };
            let mut cases = HashMap::new();
            for case in own {
                let Some(entry) = manifest.case_in(&case.file) else { continue };
                let device = entry.device.and_then(|index| manifest.devices.get(index)).cloned();
                cases.insert(case.id.clone(), CapturedCase { device, was_judged: entry.not_judged.is_none() });
            }
            if !cases.is_empty() || manifest.ending == Ending::Unfinished {
                captures.push(Capture { folder: folder.into(), manifest, cases });
            }
        }
        Ok(Captures { captures, are_rechecked: false })
    }

    /// For a run whose devices the user did not choose. After a failed update, another device often answers.
    pub fn missing_devices(&self, device_set: &DeviceSet) -> Vec<String> {
        let selected = device_set.selected_devices();
        let mut problems = Vec::new();
        for Capture { folder, manifest, .. } in self.captures.iter().filter(|_| !selected.is_empty()) {
            for gone in manifest.devices.iter().filter(|captured| !selected.iter().any(|it| captured.is(&it.info))) {
                problems.push(format!(
                    "{} was captured on {} ({}), which is not among the devices. To judge another, give --device {}",
                    folder.display(),
                    gone.name,
                    gone.platform,
                    selected[0].info.key
                ));
            }
        }
        problems
    }

    /// A launch that the device can no longer run is an error for the application.
    pub fn weigh(&self, record: Record, device: &DeviceInfo) -> Record {
        let captured_on = self.captures.iter().find_map(|it| it.cases.get(record.case_id())?.device.as_ref());
        let is_lost = record.status == Status::Skip && record.skip_cause != Some(SkipCause::NotApplicable);
        if !is_lost || self.are_rechecked || !captured_on.is_some_and(|captured| captured.is(device)) {
            return record;
        }
        let reason = format!("it ran on this device when it was captured, and now {}", record.reason);
        Record {
            status: Status::Error,
            reason,
            skip_cause: None,
            lacks: None,
            error: Some(DriverError::Other),
            ..record
        }
    }

    /// Says how much of each capture each device was judged by.
    pub fn annotate(&self, run: &mut Run) {
        for capture in &self.captures {
            let name = capture.folder.display();
            if let Ending::Failed(how) = &capture.manifest.ending {
                run.info.warnings.push(format!("{name} may hold only a part: its command ended with {how}"));
            }
            for device in run.info.devices.iter_mut().filter(|device| !device.info.is_reference()) {
                let key = &device.info.key;
                let records = run.records.iter().filter(|record| record.device == *key && record.is_planned());
                let own =
                    Vec::from_iter(records.filter_map(|it| Some((it.is_judged(), capture.cases.get(it.case_id())?))));
                let judged = own.iter().filter(|(is_judged, _)| *is_judged).count();
                let judged_at_capture = own.iter().filter(|(_, case)| case.was_judged).count();
                let share = format!("{judged} of the {} cases of {name} were judged", own.len());
                if capture.manifest.ending == Ending::Unfinished {
                    device.doubts.push(format!("the capture {name} was cut short: capture the application again"));
                } else if !own.is_empty() && (judged == 0 || 2 * judged < judged_at_capture) {
                    device.doubts.push(format!("only {share}"));
                } else if judged < own.len() {
                    run.info.warnings.push(format!("on {key}, {share}"));
                }
            }
        }
    }
}
