//! Old timings against new ones.

use super::{Change, ChangeKind};
use crate::record::{BenchRecord, median};
use serde::Serialize;
use std::collections::BTreeSet;

/// The standard error of a median of n normal samples, times the root of n, over their median distance from it.
const MEDIANS_ERROR: f64 = 1.86;

#[derive(Clone, Serialize)]
pub struct SpeedPair {
    pub old: BenchRecord,
    pub new: BenchRecord,
    /// The confidence interval of new time over old.
    pub ratio_interval: [f64; 2],
    /// The old time and the new one that were compared, which need not be the medians.
    #[serde(skip)]
    pub times_us: [f64; 2],
    /// The factor by which the machine's own unsteadiness may move a ratio of this kind.
    #[serde(skip)]
    unsteadiness: f64,
}

/// A timing, and the others of its device and run.
#[derive(Clone, Copy)]
struct InRun<'a> {
    timing: &'a BenchRecord,
    run: &'a [BenchRecord],
}

impl SpeedPair {
    /// For timings that took turns. What slowed the machine in one round slowed both, and drops out of their ratio.
    fn round_by_round(old: &BenchRecord, new: &BenchRecord, deviations: f64) -> Self {
        let logs: Vec<f64> = old.rounds_us.iter().zip(&new.rounds_us).map(|(was, is)| (is / was).ln()).collect();
        let middle = median(&logs);
        let distances: Vec<f64> = logs.iter().map(|log| (log - middle).abs()).collect();
        let error = MEDIANS_ERROR * median(&distances) / (logs.len() as f64).sqrt();
        let unsteadiness = (deviations * error).exp();
        let ratio = middle.exp();
        let ratio_interval = [ratio / unsteadiness, ratio * unsteadiness];
        let times_us = [old.median_us, old.median_us * ratio];
        SpeedPair { old: old.clone(), new: new.clone(), ratio_interval, times_us, unsteadiness }
    }

    /// For a GPU's timings. Other work on the host only adds time, so the quick samples agree.
    fn by_quick_samples(old: &BenchRecord, new: &BenchRecord) -> Self {
        let [old_low, old_high] = quick_samples(old);
        let [new_low, new_high] = quick_samples(new);
        let ratio_interval = [new_low / old_high, new_high / old_low];
        let times_us = [old_high, new_high];
        SpeedPair { old: old.clone(), new: new.clone(), ratio_interval, times_us, unsteadiness: new_high / new_low }
    }

    fn by_medians(old: InRun, new: InRun, deviations: f64) -> Self {
        let spread = |old_scatter: f64, new_scatter: f64| (deviations * old_scatter.hypot(new_scatter)).exp();
        // Three rounds can agree by luck, so no timing is taken as steadier than the others of its run.
        let usual_before = old.usual_scatter();
        let usual_now = new.usual_scatter();
        let [was, is] = [old.timing, new.timing];
        let own_spread = spread(was.scatter.max(usual_before), is.scatter.max(usual_now));
        let ratio = is.median_us / was.median_us;
        let least = (is.interval_us[0] / was.interval_us[1]).min(ratio / own_spread);
        let most = (is.interval_us[1] / was.interval_us[0]).max(ratio * own_spread);
        let unsteadiness = spread(usual_before, usual_now);
        let times_us = [was.median_us, is.median_us];
        SpeedPair { old: was.clone(), new: is.clone(), ratio_interval: [least, most], times_us, unsteadiness }
    }

    /// New time over old.
    pub fn ratio(&self) -> f64 {
        self.times_us[1] / self.times_us[0]
    }

    fn change(&self, band: f64) -> Option<Change> {
        let [least, most] = self.ratio_interval;
        let kind = if least > band {
            ChangeKind::Slowdown
        } else if most < 1.0 / band {
            ChangeKind::Speedup
        } else {
            return None;
        };
        let [was, is] = self.times_us;
        let detail =
            format!("{was:.1} us became {is:.1} us: {:.2} times the time ({least:.2} to {most:.2})", self.ratio());
        let [width, height] = self.new.size;
        let change = Change::new(kind, format!("{} at {width}x{height}", name(&self.new)), detail);
        Some(Change { time_ratio: Some(self.ratio()), ..change })
    }
}

/// The timings that one device has in both runs.
pub struct Speeds {
    pub pairs: Vec<SpeedPair>,
    vanished: BTreeSet<String>,
}

impl Speeds {
    /// `is_one_run` says that both come from one run, in which they may have taken turns.
    pub fn new(old: &[BenchRecord], new: &[BenchRecord], is_one_run: bool) -> Self {
        let partner = |was: &BenchRecord| new.iter().find(|is| is_same_work(was, is));
        let matched: Vec<_> = old.iter().filter_map(|was| Some((was, partner(was)?))).collect();
        let deviations = deviations(matched.len());
        let mut pairs = Vec::new();
        for (was, is) in matched {
            pairs.push(if is_one_run && was.is_interleaved && is.is_interleaved && was.device != is.device {
                SpeedPair::round_by_round(was, is, deviations)
            } else if have_quick_samples(was, is) {
                SpeedPair::by_quick_samples(was, is)
            } else {
                SpeedPair::by_medians(InRun { timing: was, run: old }, InRun { timing: is, run: new }, deviations)
            });
        }
        let is_gone = |old_name: &String| !new.is_empty() && !new.iter().any(|is| name(is) == *old_name);
        Speeds { pairs, vanished: old.iter().map(name).filter(is_gone).collect() }
    }

    /// `band` is the ratio that a slowdown's whole interval must exceed.
    pub fn changes(&self, band: f64) -> Vec<Change> {
        self.pairs.iter().filter_map(|pair| pair.change(band)).collect()
    }

    pub fn vanished(&self) -> Vec<Change> {
        self.vanished.iter().map(|name| Change::new(ChangeKind::Vanished, name, "was timed".into())).collect()
    }

    /// Says what slowdowns could have gone unseen, if the noise was wider than `band`.
    pub fn blind_spot(&self, device: &str, band: f64) -> Option<String> {
        let unsteady = || self.pairs.iter().filter(|pair| pair.unsteadiness > band);
        let least_seen = band * unsteady().map(|pair| pair.unsteadiness).reduce(f64::max)?;
        Some(format!(
            "{device} was unsteady in {} of {} timings, so a slowdown of those to less than {least_seen:.1} times the time \
             cannot be told from noise; a quieter machine shows more",
            unsteady().count(),
            self.pairs.len(),
        ))
    }
}

/// The confidence interval of the slower one's time over the faster one's, for two timings that took turns.
pub fn gap_between_rivals(one: &BenchRecord, other: &BenchRecord) -> [f64; 2] {
    // As wide as in the comparison of a whole run.
    let [least, most] = SpeedPair::round_by_round(one, other, deviations(100)).ratio_interval;
    if least * most >= 1.0 { [least, most] } else { [1.0 / most, 1.0 / least] }
}

/// How many standard errors wide `count` intervals must be to hold together at 95%. Up to 300, this is right to 0.1.
fn deviations(count: usize) -> f64 {
    2.0 + (count.max(1) as f64).ln() / 3.0
}

fn is_same_work(a: &BenchRecord, b: &BenchRecord) -> bool {
    name(a) == name(b) && a.size == b.size
}

fn name(timing: &BenchRecord) -> String {
    format!("{}/{}/{}", timing.workload, timing.variant, timing.math)
}

/// Whether `new` is slower than `old` by more than `band`, with no regard to noise.
pub fn looks_slower(old: &BenchRecord, new: &BenchRecord, band: f64) -> bool {
    if !is_same_work(old, new) {
        return false;
    }
    let ratio = if have_quick_samples(old, new) {
        SpeedPair::by_quick_samples(old, new).ratio()
    } else {
        new.median_us / old.median_us
    };
    ratio > band
}

/// A timing from one core may never have met a quiet one, and a CPU device needs all of its cores quiet at once.
fn have_quick_samples(old: &BenchRecord, new: &BenchRecord) -> bool {
    [old, new].iter().all(|timing| timing.is_spread_over_cores && !timing.samples_us.is_empty())
}

/// The times that a fiftieth and a tenth of the samples beat. The very quickest could be a slip of the clock.
fn quick_samples(timing: &BenchRecord) -> [f64; 2] {
    let mut sorted = timing.samples_us.clone();
    sorted.sort_by(f64::total_cmp);
    [sorted[sorted.len() / 50], sorted[sorted.len() / 10]]
}

impl InRun<'_> {
    /// Of the run's timings that have the same pace-setter: the host's launches, or the device.
    fn usual_scatter(self) -> f64 {
        let alike = || self.run.iter().filter(|other| other.launch_bound == self.timing.launch_bound);
        (alike().map(|other| other.scatter.powi(2)).sum::<f64>() / alike().count() as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::pattern::random;

    fn timing(workload: &str, [low, high]: [f64; 2], scatter: f64) -> BenchRecord {
        let (workload, median_us) = (workload.into(), (low + high) / 2.0);
        BenchRecord { workload, median_us, interval_us: [low, high], scatter, ..Default::default() }
    }

    fn kinds(old: &[BenchRecord], new: &[BenchRecord]) -> Vec<ChangeKind> {
        Speeds::new(old, new, false).changes(1.1).into_iter().map(|change| change.kind).collect()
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
    fn intervals_widen_as_the_normal_quantiles_do() {
        for (count, quantile) in [(1, 1.96), (10, 2.81), (100, 3.48)] {
            assert!((deviations(count) - quantile).abs() < 0.1, "{count}");
        }
    }

    #[test]
    fn a_gap_is_the_same_whichever_rival_is_slower() {
        let rival = |rounds: [f64; 3]| BenchRecord { rounds_us: rounds.into(), ..timing("a", [10.0; 2], 0.0) };
        let [quick, slow] = [[10.0; 3], [19.8, 20.0, 20.2]].map(rival);
        for [least, most] in [gap_between_rivals(&quick, &slow), gap_between_rivals(&slow, &quick)] {
            assert!((1.8..2.0).contains(&least) && (2.0..2.2).contains(&most), "{least} {most}");
        }
    }

    #[test]
    fn timings_that_took_turns_are_compared_round_by_round() {
        let machine = [100.0, 210.0, 95.0, 160.0, 300.0, 120.0, 105.0];
        let timings = |device: &str, factors: [f64; 7]| {
            let rounds_us = machine.iter().zip(factors).map(|(pace, factor)| pace * factor).collect();
            [BenchRecord { device: device.into(), rounds_us, is_interleaved: true, ..timing("a", [95.0, 300.0], 0.4) }]
        };
        let old = timings("old", [1.0; 7]);
        let slowdowns =
            |factors, is_one_run| Speeds::new(&old, &timings("new", factors), is_one_run).changes(1.1).len();
        let slower = [1.2, 1.17, 1.24, 0.6, 1.21, 1.19, 2.0];
        assert_eq!(slowdowns(slower, true), 1);
        assert_eq!(slowdowns(slower, false), 0);
        assert_eq!(slowdowns([1.2, 1.0, 1.4, 0.6, 1.3, 1.1, 2.0], true), 0);
    }

    #[test]
    fn an_unsteady_launch_rate_hides_no_slow_kernel_and_a_steady_one_shows_its_slowdown() {
        let run = |launches: f64, scatter: f64, kernel: f64| {
            let launch_bound = BenchRecord { launch_bound: true, ..timing("small", [launches; 2], scatter) };
            [launch_bound, timing("large", [kernel; 2], 0.002)]
        };
        assert_eq!(kinds(&run(12.6, 0.07, 100.0), &run(15.9, 0.07, 100.0)), []);
        assert_eq!(kinds(&run(12.6, 0.01, 100.0), &run(16.4, 0.01, 100.0)), [ChangeKind::Slowdown]);
        assert_eq!(kinds(&run(12.6, 0.1, 100.0), &run(12.6, 0.1, 115.0)), [ChangeKind::Slowdown]);
        assert_eq!(kinds(&run(12.6, 0.1, 100.0), &run(26.0, 0.1, 100.0)), [ChangeKind::Slowdown]);
        let same = run(12.6, 0.07, 100.0);
        let note = Speeds::new(&same, &same, false).blind_spot("gpu", 1.1).unwrap();
        assert!(note.starts_with("gpu was unsteady in 1 of 2 timings") && note.contains("1.4 times"), "{note}");
        assert_eq!(Speeds::new(&same[1..], &same[1..], false).blind_spot("gpu", 1.1), None);
    }

    /// From 0 to 1.
    fn chance(seed: u64, index: usize) -> f64 {
        (random(seed, index as u64) % 1000) as f64 / 1000.0
    }

    /// Nine rounds of eight samples, of which a share of `busy` are held up by 10% to 110%.
    fn launches(seed: u64, time: f64, busy: f64) -> [BenchRecord; 1] {
        let sample = |index: usize| {
            let delay = if chance(seed, 3 * index) < busy { 0.1 + chance(seed, 3 * index + 1) } else { 0.0 };
            time * (1.0 + 0.08 * chance(seed, 3 * index + 2) + delay)
        };
        let samples_us: Vec<f64> = (0..72).map(sample).collect();
        let rounds_us = samples_us.chunks(8).map(median).collect();
        let label = timing("a", [median(&samples_us); 2], 0.2);
        [BenchRecord { launch_bound: true, is_spread_over_cores: true, samples_us, rounds_us, ..label }]
    }

    #[test]
    fn a_busy_host_raises_no_alarm_and_hides_no_slowdown_of_a_fifth() {
        for seed in 0..50 {
            for [before, now] in [[0.1, 0.7], [0.7, 0.1], [0.5, 0.5]] {
                let old = launches(seed, 10.0, before);
                let same = launches(seed + 100, 10.0, now);
                let slower = launches(seed + 100, 12.0, now);
                assert_eq!(kinds(&old, &same), [], "seed {seed}");
                assert_eq!(kinds(&old, &slower), [ChangeKind::Slowdown], "seed {seed}");
                assert!(!looks_slower(&old[0], &same[0], 1.1) && looks_slower(&old[0], &slower[0], 1.1));
            }
        }
    }

    #[test]
    fn a_slowdown_of_a_fifth_shows_between_rivals_on_a_machine_whose_pace_triples() {
        for seed in 0..50 {
            let rival = |device: &str, own_seed: u64, time: f64| {
                let pace = |round: usize| 1.0 + 2.0 * chance(seed, round);
                let rounds_us =
                    (0..35).map(|round| time * pace(round) * (1.0 + 0.15 * chance(own_seed, round))).collect();
                [BenchRecord { device: device.into(), rounds_us, is_interleaved: true, ..timing("a", [time; 2], 0.3) }]
            };
            let old = rival("old", seed + 100, 10.0);
            let changes = |time: f64| Speeds::new(&old, &rival("new", seed + 200, time), true).changes(1.1);
            assert!(changes(10.0).is_empty(), "seed {seed}");
            assert_eq!(changes(12.0)[0].kind, ChangeKind::Slowdown, "seed {seed}");
        }
    }
}
