//! Old timings against new ones.

use super::compare::{ChangeKind, Found};
use crate::run::BenchRecord;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Serialize)]
pub struct SpeedPair {
    pub old: BenchRecord,
    pub new: BenchRecord,
    /// The confidence interval of new time over old.
    pub ratio_interval: [f64; 2],
}

/// The timings that one device has in both runs.
pub struct Speeds {
    pub pairs: Vec<SpeedPair>,
    /// The factor by which the machine's own unsteadiness may move a typical ratio.
    pub unsteadiness: f64,
    vanished: BTreeSet<String>,
}

impl Speeds {
    pub fn new(old: &[BenchRecord], new: &[BenchRecord]) -> Self {
        let partner = |old: &BenchRecord| new.iter().find(|new| name(new) == name(old) && new.size == old.size);
        let matched = Vec::from_iter(old.iter().filter_map(|old| Some((old, partner(old)?))));
        // Within 0.1 of the normal quantile at which up to 300 intervals hold together at 95%.
        let deviations = 2.0 + (matched.len().max(1) as f64).ln() / 3.0;
        // Three rounds can agree by luck, so no timing is taken as steadier than its run.
        let [old_scatter, new_scatter] = [old, new].map(pooled_scatter);
        let spread = |old: f64, new: f64| (deviations * old.max(old_scatter).hypot(new.max(new_scatter))).exp();
        let pair = |(old, new): (&BenchRecord, &BenchRecord)| {
            let (ratio, spread) = (new.median_us / old.median_us, spread(old.scatter, new.scatter));
            let least = (new.interval_us[0] / old.interval_us[1]).min(ratio / spread);
            let most = (new.interval_us[1] / old.interval_us[0]).max(ratio * spread);
            SpeedPair { old: old.clone(), new: new.clone(), ratio_interval: [least, most] }
        };
        let is_gone = |old: &String| !new.is_empty() && !new.iter().any(|new| name(new) == *old);
        Speeds {
            pairs: matched.into_iter().map(pair).collect(),
            unsteadiness: spread(0.0, 0.0),
            vanished: old.iter().map(name).filter(is_gone).collect(),
        }
    }

    /// `band` is the ratio that a slowdown's whole interval must exceed.
    pub fn changes(&self, band: f64) -> Vec<Found> {
        let change = |SpeedPair { old, new, ratio_interval: [least, most] }: &SpeedPair| {
            let slowdown = (*least > band).then_some(ChangeKind::Slowdown);
            let kind = slowdown.or((*most < 1.0 / band).then_some(ChangeKind::Speedup))?;
            let (was, is, [width, height]) = (old.median_us, new.median_us, new.size);
            let detail =
                format!("{was:.1} us became {is:.1} us: {:.2} times the time ({least:.2} to {most:.2})", is / was);
            Some((kind, format!("{} at {width}x{height}", name(new)), detail))
        };
        let vanished = self.vanished.iter().map(|name| (ChangeKind::Vanished, name.clone(), "was timed".into()));
        self.pairs.iter().filter_map(change).chain(vanished).collect()
    }
}

fn name(timing: &BenchRecord) -> String {
    format!("{}/{}/{}", timing.workload, timing.variant, timing.math)
}

fn pooled_scatter(timings: &[BenchRecord]) -> f64 {
    (timings.iter().map(|timing| timing.scatter.powi(2)).sum::<f64>() / timings.len().max(1) as f64).sqrt()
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
}
