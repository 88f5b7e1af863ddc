//! What is timed, and at which sizes.

use super::resize;
use super::timed_variant::TimedDevice;
use super::transfers::{HOST_WORKLOADS, HostWorkload};
use crate::case::{Case, Point, Suite};
use crate::execute::Selection;
use crate::folder::Folder;
use crate::plan::{DeviceInfo, DeviceKind};
use crate::record::{BenchRecord, CaseId, CheckId, PointId, Tier};
use crate::registry::Registry;
use crate::terminal::warn;
use anyhow::Result;

pub type Size = [usize; 2];

/// A size to time at, and what is timed there.
#[derive(Clone, Copy)]
pub struct Sizing {
    /// `None` for the point's own size.
    size: Option<Size>,
    /// The longest that one pass may be expected to take.
    most_seconds: f64,
    variants: Variants,
}

#[derive(Clone, Copy)]
enum Variants {
    All,
    FastOnGpus,
    /// `fast` and the reference, if they have only their first timing so far.
    OtherFast,
}

const SMALL: Sizing = Sizing { size: Some([1920, 1080]), most_seconds: f64::INFINITY, variants: Variants::All };
const MIDDLE: Sizing = Sizing { size: Some([3840, 2160]), most_seconds: 0.2, variants: Variants::All };
const LARGE: Sizing = Sizing { size: Some([8192, 8192]), most_seconds: 0.025, variants: Variants::All };

const FULL_SIZES: [Sizing; 3] = [SMALL, MIDDLE, LARGE];
/// Making, moving and checking large pictures takes far longer than timing them, so `fast` alone gets a second size.
const QUICK_SIZES: [Sizing; 3] =
    [SMALL, Sizing { variants: Variants::FastOnGpus, ..LARGE }, Sizing { variants: Variants::OtherFast, ..MIDDLE }];

/// One point of a case, at each size that it is to be timed at.
pub struct Workload<'a> {
    pub(super) case: &'a Case,
    pub(super) name: String,
    pub(super) points: Vec<SizedPoint>,
}

pub(super) struct SizedPoint {
    pub point: Point,
    sizing: Sizing,
}

impl Sizing {
    /// Whether a variant is timed at this size. `earlier` has its speed at each size so far, in megapixels a second.
    fn takes(&self, kind: DeviceKind, variant: &str, earlier: &[f64]) -> bool {
        let is_among_variants = match self.variants {
            Variants::All => true,
            Variants::FastOnGpus => variant == "fast" && kind != DeviceKind::Cpu,
            Variants::OtherFast => ["fast", DeviceInfo::REFERENCE].contains(&variant) && earlier.len() == 1,
        };
        let megapixels = self.size.map_or(0.0, |[width, height]| (width * height) as f64 / 1e6);
        is_among_variants && earlier.last().is_some_and(|speed| megapixels / speed <= self.most_seconds)
    }
}

impl SizedPoint {
    /// `earlier` has the workload's timings so far. At the first size, all that is selected is timed.
    pub fn takes(&self, device: &TimedDevice, variant: &str, earlier: &[BenchRecord]) -> bool {
        let own = earlier.iter().filter(|timing| timing.device == device.key() && timing.variant == variant);
        let speeds = Vec::from_iter(own.map(|timing| timing.mpixels_per_s));
        earlier.is_empty() || self.sizing.takes(device.kind(), variant, &speeds)
    }
}

pub fn builtin_workloads(registry: &Registry) -> Result<Suite> {
    Suite::read(&Folder::DATA, &["workloads.yaml".into()], registry)
}

/// Built-in workloads come in several sizes, and a user's in their own, unless `size` says otherwise.
pub fn sizes(size: Option<Size>, is_builtin: bool, tier: Tier) -> Vec<Sizing> {
    match tier {
        _ if size.is_some() || !is_builtin => vec![Sizing { size, ..SMALL }],
        Tier::Quick => QUICK_SIZES.into(),
        Tier::Full => FULL_SIZES.into(),
    }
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
        Ok(point) => Some(SizedPoint { point, sizing }),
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

#[test]
fn the_quick_tier_gives_fast_one_more_size_and_the_full_tier_all_that_are_quick_enough() {
    use DeviceKind::{Cpu, Gpu};
    for (tier, kind, variant, speed, widths) in [
        (Tier::Quick, Gpu, "fast", 1e4, vec![8192]),
        (Tier::Quick, Gpu, "fast", 100.0, vec![3840]),
        (Tier::Quick, Gpu, "plain", 1e4, vec![]),
        (Tier::Quick, Cpu, "fast", 1e4, vec![3840]),
        (Tier::Quick, Cpu, "fast", 10.0, vec![]),
        (Tier::Full, Cpu, "plain", 1e4, vec![3840, 8192]),
        (Tier::Full, Gpu, "plain", 100.0, vec![3840]),
    ] {
        let mut taken = Vec::new();
        for sizing in &sizes(None, true, tier)[1..] {
            if sizing.takes(kind, variant, &vec![speed; taken.len() + 1]) {
                taken.push(sizing.size.unwrap()[0]);
            }
        }
        assert_eq!(taken, widths, "{tier} {variant} {speed}");
    }
}
