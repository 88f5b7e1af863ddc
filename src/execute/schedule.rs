//! The order of work. Building programs is most of a cold run, so points that share programs go to one worker.

use crate::case::Case;
use crate::digest::Digest;
use crate::plan::{DeviceInfo, Facts};
use anyhow::Result;
use indexmap::IndexMap;
use std::sync::Mutex;

/// Small enough that the last batches do not leave workers idle.
const MOST_POINTS_PER_BATCH: usize = 48;

/// A case and the index of one of its points.
pub type PointRef<'a> = (&'a Case, usize);

pub fn batches<'a>(points: &[PointRef<'a>], device: Option<&DeviceInfo>) -> Vec<Vec<PointRef<'a>>> {
    let mut groups: IndexMap<String, Vec<PointRef>> = IndexMap::new();
    for &(case, index) in points {
        let (point, mut programs) = (case.point(index), Digest::default());
        for plan in point.checks().filter_map(|check| check.plan(device?, &Facts::default()).ok()) {
            for program in &plan.programs {
                programs.add(&program.file).add(&program.options);
            }
        }
        groups.entry(programs.hex()).or_default().push((case, index));
    }
    groups.values().flat_map(|group| group.chunks(MOST_POINTS_PER_BATCH)).map(<[_]>::to_vec).collect()
}

/// Works through `items` on `jobs` threads, in order. The first error stops them all.
pub fn in_parallel<T: Send>(items: Vec<T>, jobs: usize, work: impl Fn(T) -> Result<()> + Sync) -> Result<()> {
    let queue = Mutex::new(items.into_iter());
    let drain = || {
        let result = std::iter::from_fn(|| queue.lock().unwrap().next()).try_for_each(&work);
        result.inspect_err(|_| *queue.lock().unwrap() = Vec::new().into_iter())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(drain)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
