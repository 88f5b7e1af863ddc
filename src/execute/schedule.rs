//! The order of work. Building programs is most of a cold run, so points that share programs go to one worker.

use crate::case::{Case, Point};
use crate::digest::Digest;
use crate::plan::{DeviceInfo, Facts};
use anyhow::Result;
use indexmap::IndexMap;
use std::collections::VecDeque;
use std::sync::Mutex;

/// Small enough that the last batches do not leave workers idle.
const MOST_POINTS_PER_BATCH: usize = 48;

/// A point that is made again when it is needed, so that memory stays flat.
#[derive(Clone, Copy)]
pub struct PointRef<'a> {
    pub case: &'a Case,
    pub index: usize,
}

impl PointRef<'_> {
    pub fn point(self) -> Point {
        self.case.point(self.index)
    }
}

pub fn batches<'a>(points: &[PointRef<'a>], device: Option<&DeviceInfo>) -> Vec<Vec<PointRef<'a>>> {
    let mut groups: IndexMap<String, Vec<PointRef>> = IndexMap::new();
    for &place in points {
        let programs = device.map(|device| programs_digest(&place.point(), device));
        groups.entry(programs.unwrap_or_default()).or_default().push(place);
    }
    groups.values().flat_map(|group| group.chunks(MOST_POINTS_PER_BATCH)).map(<[_]>::to_vec).collect()
}

fn programs_digest(point: &Point, device: &DeviceInfo) -> String {
    let mut digest = Digest::default();
    for plan in point.checks().filter_map(|check| check.plan(device, &Facts::default()).ok()) {
        for program in &plan.programs {
            digest.add(&program.file).add(&program.options).add(program.route.name());
        }
    }
    digest.hex()
}

/// Works through `items` on `jobs` threads, in order. The first error stops them all.
pub fn in_parallel<T: Send>(items: Vec<T>, jobs: usize, work: impl Fn(T) -> Result<()> + Sync) -> Result<()> {
    let queue = Mutex::new(VecDeque::from(items));
    let next = || queue.lock().unwrap().pop_front();
    let drain = || -> Result<()> {
        while let Some(item) = next() {
            work(item).inspect_err(|_| queue.lock().unwrap().clear())?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(drain)).collect();
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}
