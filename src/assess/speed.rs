//! Old timings against new ones.

use super::compare::{ChangeKind, Found};
use crate::record::BenchRecord;
use serde::Serialize;
use std::collections::BTreeSet;

/// How far an H200's host moved its launch rate between runs. A few rounds can miss that.
const LEAST_LAUNCH_SCATTER: f64 = 0.07;

#[derive(Clone, Serialize)]
pub struct SpeedPair {
    pub old: BenchRecord,
    pub new: BenchRecord,
    /// The confidence interval of new time over old.
    pub ratio_interval: [f64; 2],
    /// The factor by which the machine's own unsteadiness may move a ratio of this kind.
    #[serde(skip)]
    unsteadiness: f64,
}

impl SpeedPair {
    /// New time over old.
    pub fn ratio(&self) -> f64 {
        self.new.median_us / self.old.median_us
    }
}

/// The timings that one device has in both runs.
pub struct Speeds {
    pub pairs: Vec<SpeedPair>,
    vanished: BTreeSet<String>,
}

impl Speeds {
    pub fn new(old: &[BenchRecord], new: &[BenchRecord]) -> Self {
        let partner = |old: &BenchRecord| new.iter().find(|new| name(new) == name(old) && new.size == old.size);
        let matched = Vec::from_iter(old.iter().filter_map(|old| Some((old, partner(old)?))));
        // Within 0.1 of the normal quantile at which up to 300 intervals hold together at 95%.
        let deviations = 2.0 + (matched.len().max(1) as f64).ln() / 3.0;
        let spread = |old: f64, new: f64| (deviations * old.hypot(new)).exp();
        let pair = |(was, is): (&BenchRecord, &BenchRecord)| {
            // Three rounds can agree by luck, so no timing is taken as steadier than its kind.
            let (old_kind, new_kind) = (pooled_scatter(old, was), pooled_scatter(new, is));
            let own_spread = spread(was.scatter.max(old_kind), is.scatter.max(new_kind));
            let ratio = is.median_us / was.median_us;
            let least = (is.interval_us[0] / was.interval_us[1]).min(ratio / own_spread);
            let most = (is.interval_us[1] / was.interval_us[0]).max(ratio * own_spread);
            let unsteadiness = spread(old_kind, new_kind);
            SpeedPair { old: was.clone(), new: is.clone(), ratio_interval: [least, most], unsteadiness }
        };
        let is_gone = |old: &String| !new.is_empty() && !new.iter().any(|new| name(new) == *old);
        Speeds {
            pairs: matched.into_iter().map(pair).collect(),
            vanished: old.iter().map(name).filter(is_gone).collect(),
        }
    }

    /// `band` is the ratio that a slowdown's whole interval must exceed.
    pub fn changes(&self, band: f64) -> Vec<Found> {
        let change = |pair: &SpeedPair| {
            let SpeedPair { old, new, ratio_interval: [least, most], .. } = pair;
            let slowdown = (*least > band).then_some(ChangeKind::Slowdown);
            let kind = slowdown.or((*most < 1.0 / band).then_some(ChangeKind::Speedup))?;
            let (was, is, [width, height]) = (old.median_us, new.median_us, new.size);
            let detail =
                format!("{was:.1} us became {is:.1} us: {:.2} times the time ({least:.2} to {most:.2})", pair.ratio());
            Some((kind, format!("{} at {width}x{height}", name(new)), detail))
        };
        let vanished = self.vanished.iter().map(|name| (ChangeKind::Vanished, name.clone(), "was timed".into()));
        self.pairs.iter().filter_map(change).chain(vanished).collect()
    }

    /// Says what slowdowns could have gone unseen, if the noise was wider than `band`.
    pub fn blind_spot(&self, device: &str, band: f64) -> Option<String> {
        let unsteady = || self.pairs.iter().filter(|pair| pair.unsteadiness > band);
        let least_seen = band * unsteady().map(|pair| pair.unsteadiness).reduce(f64::max)?;
        let (cause, remedy) = if unsteady().all(|pair| pair.old.launch_bound || pair.new.launch_bound) {
            ("launch-bound", "a larger size")
        } else {
            ("unsteady", "a quieter machine")
        };
        Some(format!(
            "{} of {} timings on {device} were {cause}, so a slowdown of those to less than {least_seen:.1} times the time \
             cannot be told from noise; {remedy} shows more",
            unsteady().count(),
            self.pairs.len(),
        ))
    }
}

fn name(timing: &BenchRecord) -> String {
    format!("{}/{}/{}", timing.workload, timing.variant, timing.math)
}

/// Of the timings in `run` that have the same pace-setter as `timing`: the host's launches, or the device.
fn pooled_scatter(run: &[BenchRecord], timing: &BenchRecord) -> f64 {
    let alike = || run.iter().filter(|other| other.launch_bound == timing.launch_bound);
    let pooled = (alike().map(|other| other.scatter.powi(2)).sum::<f64>() / alike().count() as f64).sqrt();
    if timing.launch_bound { pooled.max(LEAST_LAUNCH_SCATTER) } else { pooled }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(workload: &str, [low, high]: [f64; 2], scatter: f64) -> BenchRecord {
        let (workload, median_us) = (workload.into(), (low + high) / 2.0);
        BenchRecord { workload, median_us, interval_us: [low, high], scatter, ..Default::default() }
    }

    fn kinds(old: &[BenchRecord], new: &[BenchRecord]) -> Vec<ChangeKind> {
        Speeds::new(old, new).changes(1.1).into_iter().map(|found| found.0).collect()
    }

    #[test]
    fn a_slowdown_needs_its_whole_interval_above_the_band() {
        let old = [timing("a", [98.0, 102.0], 0.0)];
        assert_eq!(kinds(&old, &[timing("a", [127.0, 133.0], 0.0)]), [ChangeKind::Slowdown]);
        assert_eq!(kinds(&old, &[timing("a", [110.0, 150.0], 0.0)]), []);
    }

    #[test]
    fn a_timing_is_trusted_no_more_than_the_others_of_its_run() {
        let against_a_neighbour_of = |scatter: f64, time: f64| {
            let run = |time: f64| [timing("a", [time - 1.0, time + 1.0], 0.01), timing("b", [50.0, 50.0], scatter)];
            kinds(&run(100.0), &run(time))
        };
        assert_eq!(against_a_neighbour_of(0.02, 130.0), [ChangeKind::Slowdown]);
        assert_eq!(against_a_neighbour_of(0.2, 130.0), []);
        assert_eq!(against_a_neighbour_of(0.2, 300.0), [ChangeKind::Slowdown]);
    }

    #[test]
    fn a_wavering_launch_rate_raises_no_alarm_and_hides_no_slow_kernel() {
        let run = |launches: f64, scatter: f64, kernel: f64| {
            let launch_bound = BenchRecord { launch_bound: true, ..timing("small", [launches; 2], scatter) };
            [launch_bound, timing("large", [kernel; 2], 0.002)]
        };
        assert_eq!(kinds(&run(12.6, 0.0, 100.0), &run(15.9, 0.0, 100.0)), []);
        assert_eq!(kinds(&run(12.6, 0.1, 100.0), &run(12.6, 0.1, 115.0)), [ChangeKind::Slowdown]);
        assert_eq!(kinds(&run(12.6, 0.1, 100.0), &run(26.0, 0.1, 100.0)), [ChangeKind::Slowdown]);
        let same = run(12.6, 0.0, 100.0);
        let note = Speeds::new(&same, &same).blind_spot("gpu", 1.1).unwrap();
        assert!(note.starts_with("1 of 2 timings on gpu were launch-bound") && note.contains("1.4 times"), "{note}");
        assert_eq!(Speeds::new(&same[1..], &same[1..]).blind_spot("gpu", 1.1), None);
    }
}
