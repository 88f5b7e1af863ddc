//! What is timed, and at which sizes.

use super::resize;
use super::transfers::{HOST_WORKLOADS, HostWorkload};
use crate::case::{Case, Point, Suite};
use crate::execute::Selection;
use crate::folder::Folder;
use crate::record::{CaseId, CheckId, PointId};
use crate::registry::Registry;
use crate::terminal::warn;
use anyhow::Result;

pub type Size = [usize; 2];

/// A size to time at, and the longest that one pass may be expected to take there.
#[derive(Clone, Copy)]
pub struct Sizing {
    /// `None` for the point's own size.
    size: Option<Size>,
    most_seconds: f64,
}

const BUILTIN_SIZES: [Sizing; 3] = [
    Sizing { size: Some([1920, 1080]), most_seconds: f64::INFINITY },
    Sizing { size: Some([3840, 2160]), most_seconds: 0.2 },
    Sizing { size: Some([8192, 8192]), most_seconds: 0.025 },
];

/// One point of a case, at each size that it is to be timed at.
pub struct Workload<'a> {
    pub(super) case: &'a Case,
    pub(super) name: String,
    pub(super) points: Vec<SizedPoint>,
}

pub(super) struct SizedPoint {
    pub point: Point,
    pub most_seconds: f64,
}

impl SizedPoint {
    pub fn seconds_at(&self, mpixels_per_s: f64) -> f64 {
        let [width, height] = resize::size_of(&self.point);
        (width * height) as f64 / mpixels_per_s / 1e6
    }
}

pub fn builtin_workloads(registry: &Registry) -> Result<Suite> {
    Suite::read(&Folder::DATA, &["workloads.yaml".into()], registry)
}

/// Built-in workloads come in three sizes, and a user's in their own, unless `size` says otherwise.
pub fn sizes(size: Option<Size>, is_builtin: bool) -> Vec<Sizing> {
    if size.is_none() && is_builtin { BUILTIN_SIZES.into() } else { vec![Sizing { size, most_seconds: f64::INFINITY }] }
}

pub fn workloads<'a>(suite: &'a Suite, selection: &Selection, sizes: &[Sizing]) -> Vec<Workload<'a>> {
    let mut workloads = Vec::new();
    for case in suite.cases_in(selection.tier) {
        for (index, original) in case.points().enumerate().filter(|(_, point)| selection.is_in_shard(&point.id)) {
            let points: Vec<SizedPoint> =
                sizes.iter().filter_map(|sizing| sized(case, index, &original, *sizing, selection)).collect();
            if !points.is_empty() {
                workloads.push(Workload { case, name: original.id.workload(), points });
            }
        }
    }
    workloads
}

fn sized(case: &Case, index: usize, original: &Point, sizing: Sizing, selection: &Selection) -> Option<SizedPoint> {
    // Known answers and snapshots fit only the inputs that they were made from.
    let size = match sizing.size {
        Some(size) if !original.judge.has_fixed_answers() => size,
        _ => resize::size_of(original),
    };
    let id = original.id.timed_at(size);
    if !original.checks().any(|check| selection.has_check(&id.on_device(check.variant, check.math.name()))) {
        return None;
    }
    match case.resolve(id, &resize::resized(case.point_value(index), original, size)) {
        Ok(point) => Some(SizedPoint { point, most_seconds: sizing.most_seconds }),
        Err(problem) => {
            warn(format!("{} is not timed at {}x{}: {}", original.id.workload(), size[0], size[1], problem.message));
            None
        }
    }
}

/// The id of the check that comes with timing a transfer.
pub(super) fn id_of_transfer(workload: &HostWorkload) -> CheckId {
    let case = CaseId { op: "host".into(), name: workload.name.into() };
    PointId { case, ..PointId::default() }.timed_at(workload.size()).on_device("plain", "default")
}

pub(super) fn is_selected_transfer(workload: &HostWorkload, selection: &Selection) -> bool {
    let id = id_of_transfer(workload);
    selection.has_check(&id) && selection.is_in_shard(&id.point)
}

pub fn selects_a_transfer(selection: &Selection) -> bool {
    HOST_WORKLOADS.iter().any(|workload| is_selected_transfer(workload, selection))
}
