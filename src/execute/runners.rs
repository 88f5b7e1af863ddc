//! A runner for each device that was found, since a case may have to agree with one that is not selected.

use super::{Attempt, Runner};
use crate::case::{Case, Point};
use crate::driver::DeviceSet;
use crate::judge::PointData;
use crate::plan::Skip;
use crate::record::CaseId;
use anyhow::Result;
use indexmap::IndexMap;
use std::sync::Mutex;
use std::time::Duration;

pub struct Runners<'a> {
    device_set: &'a DeviceSet,
    /// In the order of `DeviceSet::found`.
    all: Vec<Runner<'a>>,
    /// The cases that could not be judged, because the device that they must agree with failed.
    unanswered: Mutex<IndexMap<CaseId, String>>,
}

impl<'a> Runners<'a> {
    pub fn new(device_set: &'a DeviceSet, timeout: Duration) -> Self {
        let all = device_set.found.iter().map(|device| Runner::new(device, timeout)).collect();
        Runners { device_set, all, unanswered: Mutex::default() }
    }

    pub fn of_device(&self, index: usize) -> &Runner<'a> {
        &self.all[index]
    }

    /// What fails a run although no tested device is to blame.
    pub fn problems(&self) -> Vec<String> {
        self.unanswered.lock().unwrap().iter().map(|(case, why)| format!("{case} was not judged: {why}")).collect()
    }

    pub fn selected(&self) -> Vec<&Runner<'a>> {
        self.device_set.selected.iter().map(|&index| &self.all[index]).collect()
    }

    pub fn stop_workers(&self) {
        self.all.iter().for_each(Runner::stop_workers);
    }

    /// Takes a point's answers from the device that it must agree with. If there are none, returns how its checks
    /// on `runner` end.
    pub fn ask_oracle(
        &self,
        case: &Case,
        point: &Point,
        point_data: &mut PointData,
        runner: &Runner,
    ) -> Result<Option<Attempt>> {
        let Some(selector) = point.judge.device() else { return Ok(None) };
        let oracle = &self.all[self.device_set.oracle(selector)?];
        let key = &oracle.device.info.key;
        let unanswered = oracle.with_slot(|slot| slot.answer(case, point, point_data))?;
        if *key == runner.device.info.key {
            let skip = Skip::not_applicable("this is the device that the others must agree with");
            return Ok(Some(unanswered.filter(|own| own.status.is_failure()).unwrap_or(Attempt::skipped(skip))));
        }
        let Some(Attempt { status, reason, .. }) = unanswered else { return Ok(None) };
        let why = format!("there is nothing to agree with, because on {key} it ends in {status}: {reason}");
        if status.is_failure() {
            self.unanswered.lock().unwrap().entry(case.id.clone()).or_insert(why.clone());
        }
        // What the other device lacks is no excuse for this one.
        Ok(Some(Attempt::skipped(Skip::shortfall(why))))
    }
}
