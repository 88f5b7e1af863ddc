//! A runner for each device that was found, since a case may have to agree with one that is not selected.

use super::{Attempt, Runner};
use crate::case::{Case, Point};
use crate::driver::DeviceSet;
use crate::judge::PointData;
use crate::plan::Skip;
use anyhow::Result;
use std::time::Duration;

pub struct Runners<'a> {
    device_set: &'a DeviceSet,
    /// In the order of `DeviceSet::found`.
    pub runners: Vec<Runner<'a>>,
}

impl<'a> Runners<'a> {
    pub fn new(device_set: &'a DeviceSet, timeout: Duration) -> Self {
        Runners { device_set, runners: device_set.found.iter().map(|device| Runner::new(device, timeout)).collect() }
    }

    pub fn selected(&self) -> Vec<&Runner<'a>> {
        self.device_set.selected.iter().map(|&index| &self.runners[index]).collect()
    }

    pub fn stop_workers(&self) {
        self.runners.iter().for_each(Runner::stop_workers);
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
        let Some(selector) = &point.agree_with else { return Ok(None) };
        let oracle = &self.runners[self.device_set.oracle(selector)?];
        if oracle.device.info.key == runner.device.info.key {
            let skip = Skip::not_applicable("this is the device that the others must agree with");
            return Ok(Some(Attempt::skipped(skip)));
        }
        oracle.with_slot(|slot| slot.answer(case, point, point_data))
    }
}
