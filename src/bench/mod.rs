//! Timings. A time counts only if the output that came with it is right.

mod bandwidth;
mod resize;
mod statistics;
mod timer;

use crate::case::{Case, Point, Suite};
use crate::folder::Folder;
use crate::ops::Registry;
use crate::record::{BenchRecord, Record};
use crate::session::{Session, Setup};
use crate::terminal::{progress_bar, warn};
use anyhow::Result;
use std::collections::HashMap;
use timer::Timer;

pub type Size = [usize; 2];

/// The built-in sizes, and for each the seconds that one pass may be expected to take there.
const SIZES: [(Size, f64); 3] = [([1920, 1080], f64::INFINITY), ([3840, 2160], 0.2), ([8192, 8192], 0.025)];

pub fn builtin_workloads(registry: &Registry) -> Result<Suite> {
    Suite::read(&Folder::DATA, &["workloads.yaml".into()], registry)
}

/// One point of a case, at each size that it is to be timed at.
pub struct Workload<'a> {
    case: &'a Case,
    name: String,
    /// With the longest expected pass that is still timed.
    points: Vec<(Point, f64)>,
}

/// The selected workloads. Built-in ones come in three sizes, and a user's in their own, unless `size` says otherwise.
pub fn workloads(setup: &Setup, size: Option<Size>) -> Result<Vec<Workload<'_>>> {
    let (suite, is_builtin) = (setup.workloads.as_ref().unwrap_or(&setup.suite), setup.options.cases.paths.is_empty());
    let sizes: Vec<(Option<Size>, f64)> = match size {
        None if is_builtin => SIZES.iter().map(|(size, limit)| (Some(*size), *limit)).collect(),
        size => vec![(size, f64::INFINITY)],
    };
    let mut workloads = Vec::new();
    for (case, index) in
        suite.cases_in(setup.options.cases.tier).flat_map(|case| (0..case.len()).map(move |index| (case, index)))
    {
        let original = case.point(index);
        let (name, mut points) = (original.id[original.op.len() + 1..].to_string(), Vec::new());
        for &(size, limit) in &sizes {
            let [width, height] = size.unwrap_or(resize::size_of(&original));
            let id = format!("{}{}/size={width}x{height}", Record::BENCH_PREFIX, original.id);
            let is_selected = original
                .checks()
                .any(|check| setup.options.cases.selects(&format!("{id}/{}/{}", check.variant, check.math)));
            if is_selected && setup.is_in_shard(&original.id) {
                match case.resolve(id, &resize::resized(case.point_value(index), &original, [width, height])) {
                    Ok(point) => points.push((point, limit)),
                    Err(problem) => warn(format!("{name} is not timed at {width}x{height}: {}", problem.message)),
                }
            }
        }
        workloads.extend((!points.is_empty()).then_some(Workload { case, name, points }));
    }
    Ok(workloads)
}

/// Times one device at a time, with one worker, and then the reference.
pub fn run(session: &Session, workloads: &[Workload]) -> Result<()> {
    let options = &session.setup.options.devices;
    let with_reference =
        options.device.is_empty() || options.device.iter().any(|device| device.eq_ignore_ascii_case("reference"));
    let runners = session.setup.fleet.selected.iter().map(|&index| Some(&session.runners[index]));
    for runner in runners.chain(with_reference.then_some(None)).filter(|_| !workloads.is_empty()) {
        let Some(mut timer) = Timer::new(session, runner)? else { continue };
        let bar = progress_bar(&format!("timing {}", timer.key()), workloads.len());
        for workload in bar.wrap_iter(workloads.iter()).take_while(|_| !session.is_interrupted()) {
            bar.set_message(workload.name.clone());
            let mut last: HashMap<String, BenchRecord> = HashMap::new();
            for (point, limit) in &workload.points {
                let pixels = resize::size_of(point).iter().product::<usize>() as f64;
                let is_quick_enough = |variant: &str| {
                    last.get(variant).map_or(last.is_empty(), |timing| pixels / timing.mpixels_per_s / 1e6 <= *limit)
                };
                for timing in timer.time(workload, point, is_quick_enough)? {
                    last.insert(timing.variant.clone(), timing.clone());
                    session.folder.append_timing(timing)?;
                }
            }
        }
    }
    Ok(())
}
