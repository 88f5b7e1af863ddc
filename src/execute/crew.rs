//! A runner for each device that was found, since a case may have to agree with one that is not selected.

use super::{Attempt, Runner};
use crate::case::{Case, Point};
use crate::driver::Fleet;
use crate::judge::Subject;
use crate::plan::Skip;
use anyhow::Result;
use std::time::Duration;

pub struct Crew<'a> {
    fleet: &'a Fleet,
    /// In the order of `Fleet::found`.
    pub runners: Vec<Runner<'a>>,
}

impl<'a> Crew<'a> {
    pub fn new(fleet: &'a Fleet, timeout: Duration) -> Self {
        Crew { fleet, runners: fleet.found.iter().map(|device| Runner::new(device, timeout)).collect() }
    }

    pub fn selected(&self) -> Vec<&Runner<'a>> {
        self.fleet.selected.iter().map(|&index| &self.runners[index]).collect()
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
        subject: &mut Subject,
        runner: &Runner,
    ) -> Result<Option<Attempt>> {
        let Some(selector) = &point.agree_with else { return Ok(None) };
        let oracle = &self.runners[self.fleet.oracle(selector)?];
        if oracle.device.info.key == runner.device.info.key {
            let skip = Skip::not_applicable("this is the device that the others must agree with");
            return Ok(Some(Attempt::skipped(skip)));
        }
        oracle.with_lane(|lane| lane.answer(case, point, subject))
    }
}
