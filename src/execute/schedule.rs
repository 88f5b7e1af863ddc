//! The order of work. Building programs is most of a cold run, so points that share programs go to one worker, and
//! those with the most to build start first.

use super::Threads;
use super::survey::{Builds, Survey};
use crate::case::{Case, Point};
use crate::plan::ProgramRoute;
use crate::record::CheckId;
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Work<T> {
    pub item: T,
    /// The weight of the builds that no earlier item needs.
    pub builds: usize,
}

/// Batches that share no program, the one with the most to build first.
pub struct Schedule<T> {
    batches: Vec<Vec<Work<T>>>,
}

impl<'a> Schedule<PointRef<'a>> {
    pub fn new(survey: Survey<'a>) -> Self {
        let shared_programs = shared_programs(&survey);
        let mut groups: IndexMap<Builds, Vec<PointRef>> = IndexMap::new();
        for (place, builds) in survey.points {
            groups.entry(builds).or_default().push(place);
        }
        Schedule::of_groups(groups, &shared_programs)
    }

    /// One batch in the order of `ids`, if each of those is the whole id of a check. Other points come last.
    pub fn in_order_of(ids: &[String], points: &[PointRef<'a>]) -> Option<Self> {
        let mut order = IndexSet::new();
        for id in ids {
            order.insert(id.parse::<CheckId>().ok()?.point);
        }
        let rank = |place: &PointRef| order.get_index_of(&place.point().id);
        if order.is_empty() || points.iter().filter_map(rank).count() < order.len() {
            return None;
        }
        let mut ordered = points.to_vec();
        ordered.sort_by_cached_key(|place| rank(place).unwrap_or(usize::MAX));
        Some(Schedule::new(Survey::without_builds(&ordered)))
    }
}

impl<T: Copy + Send> Schedule<T> {
    /// Programs with the same number in `shared_programs` go to one worker.
    fn of_groups(groups: IndexMap<Builds, Vec<T>>, shared_programs: &[usize]) -> Self {
        let families = families(&Vec::from_iter(groups.keys()), shared_programs);
        let mut built = HashSet::new();
        let mut batches: IndexMap<usize, Vec<Work<T>>> = IndexMap::new();
        for ((builds, items), family) in groups.into_iter().zip(families) {
            let new_builds = builds.into_iter().filter(|build| built.insert(build.clone()));
            let mut weight = new_builds.map(|build| build.weight).sum();
            for item in items {
                batches.entry(family).or_default().push(Work { item, builds: weight });
                weight = 0;
            }
        }
        let mut batches = Vec::from_iter(batches.into_values());
        batches.sort_by_cached_key(|batch| Reverse(batch.iter().map(|work| work.builds).sum::<usize>()));
        Schedule { batches }
    }

    pub fn items(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }

    pub fn builds(&self) -> usize {
        self.batches.iter().flatten().map(|work| work.builds).sum()
    }

    /// A thread keeps to its batch. When no batch is left, it helps with the longest, from that one's far end.
    /// `work` says how long the driver took over builds.
    pub fn work_through(self, threads: Threads, work: impl Fn(Work<T>) -> Result<Duration> + Sync) -> Result<()> {
        let queues = Queues::of(self.batches);
        let joiners = Vec::from_iter(threads.joiners().into_iter().enumerate());
        in_parallel(joiners, threads.at_most, |(number, joiner)| {
            joiner.wait_until_needed();
            let mut own = None;
            while let Some(next) = queues.next(&mut own, number < threads.from_the_end) {
                let time_in_builds = work(next).inspect_err(|_| queues.clear())?;
                joiner.note_build(time_in_builds);
            }
            Ok(())
        })
    }
}

/// What is left of the batches.
struct Queues<T> {
    all: Vec<Mutex<VecDeque<T>>>,
    /// The indices of those that have no thread.
    unclaimed: Mutex<Range<usize>>,
}

impl<T> Queues<T> {
    fn of(batches: Vec<Vec<T>>) -> Self {
        Queues {
            unclaimed: Mutex::new(0..batches.len()),
            all: batches.into_iter().map(|batch| Mutex::new(batch.into())).collect(),
        }
    }

    /// `own` is the index of the thread's batch, once it has one.
    fn next(&self, own: &mut Option<usize>, is_from_the_end: bool) -> Option<T> {
        while let Some(index) = own.or_else(|| self.claim(is_from_the_end)) {
            if let Some(next) = self.all[index].lock().unwrap().pop_front() {
                *own = Some(index);
                return Some(next);
            }
            *own = None;
        }
        let longest = self.all.iter().max_by_key(|queue| queue.lock().unwrap().len())?;
        longest.lock().unwrap().pop_back()
    }

    fn claim(&self, is_from_the_end: bool) -> Option<usize> {
        let mut unclaimed = self.unclaimed.lock().unwrap();
        if is_from_the_end { unclaimed.next_back() } else { unclaimed.next() }
    }

    fn clear(&self) {
        self.all.iter().for_each(|queue| queue.lock().unwrap().clear());
    }
}

/// For each program, the first that should be built by the same worker.
fn shared_programs(survey: &Survey) -> Vec<usize> {
    let mut first_of_route = HashMap::new();
    let mut firsts = Vec::new();
    for (index, program) in survey.programs.iter().enumerate() {
        firsts.push(match program.route {
            // Each worker that takes one of these routes pays for loading the compiler again.
            ProgramRoute::Binary | ProgramRoute::CompileAndLink => {
                *first_of_route.entry(program.route).or_insert(index)
            }
            _ => index,
        });
    }
    firsts
}

/// For each group, the first group that shares a program with it, be it through other groups.
fn families(groups: &[&Builds], shared_programs: &[usize]) -> Vec<usize> {
    let mut family_of = Vec::from_iter(0..groups.len());
    let mut first_users = HashMap::new();
    for (group, builds) in groups.iter().enumerate() {
        for build in *builds {
            let first_user = *first_users.entry(shared_programs[build.program]).or_insert(group);
            let kept = family_of[group].min(family_of[first_user]);
            let merged = family_of[group].max(family_of[first_user]);
            if kept != merged {
                family_of.iter_mut().filter(|family| **family == merged).for_each(|family| *family = kept);
            }
        }
    }
    family_of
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

#[cfg(test)]
mod tests {
    use super::super::survey::Build;
    use super::*;
    use crate::plan::Program;

    /// Each letter of a text names a program, and `e` goes with `a`. The items of group `n` are `10 * n` and
    /// `10 * n + 1`.
    fn schedule(groups: &[&str]) -> Schedule<usize> {
        let build = |letter: char| Build { program: letter as usize - 'a' as usize, kernel: String::new(), weight: 1 };
        let group = |(n, text): (usize, &&str)| (text.chars().map(build).collect(), vec![10 * n, 10 * n + 1]);
        Schedule::of_groups(groups.iter().enumerate().map(group).collect(), &[0, 1, 2, 3, 0])
    }

    #[test]
    fn points_that_share_programs_stay_together_and_the_longest_builds_start_first() {
        let schedule = schedule(&["a", "b", "c", "bcd"]);
        let items = |batch: &Vec<Work<usize>>| Vec::from_iter(batch.iter().map(|work| work.item));
        assert_eq!(Vec::from_iter(schedule.batches.iter().map(items)), [vec![10, 11, 20, 21, 30, 31], vec![0, 1]]);
        assert_eq!(schedule.builds(), 4);
    }

    #[test]
    fn points_whose_programs_go_to_one_worker_stay_together() {
        let lengths = Vec::from_iter(schedule(&["a", "b", "e"]).batches.iter().map(Vec::len));
        assert_eq!(lengths, [4, 2]);
    }

    #[test]
    fn programs_of_a_costly_route_go_to_one_worker() {
        use ProgramRoute::{CompileAndLink, Source};
        let mut survey = Survey::default();
        for (file, route) in [("a", Source), ("b", CompileAndLink), ("c", Source), ("d", CompileAndLink)] {
            let program = Program { file: file.into(), route, ..Program::default() };
            survey.programs.insert(program);
        }
        assert_eq!(shared_programs(&survey), [0, 1, 2, 1]);
    }

    #[test]
    fn a_thread_from_the_end_takes_the_last_batch_first_and_keeps_its_order() {
        let queues = Queues::of(vec![vec![1, 2], vec![3], vec![4, 5]]);
        let mut own = None;
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| queues.next(&mut own, true))), [4, 5, 3, 1, 2]);
    }

    #[test]
    fn every_item_is_done_once_by_any_number_of_threads() {
        for (at_first, at_most, from_the_end) in [(1, 1, 0), (2, 2, 1), (5, 5, 0), (1, 4, 0)] {
            let done = Mutex::new(Vec::new());
            let note = |work: Work<usize>| {
                done.lock().unwrap().push(work.item);
                Ok(Duration::from_secs(1))
            };
            schedule(&["a", "ab", "c"]).work_through(Threads { at_first, at_most, from_the_end }, note).unwrap();
            let mut done = done.into_inner().unwrap();
            done.sort();
            assert_eq!(done, [0, 1, 10, 11, 20, 21]);
        }
    }
}
