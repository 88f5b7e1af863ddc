//! From samples to a median with an interval.

use crate::plan::Timing;
pub use crate::record::median;

/// The 95% interval of the median from order statistics, which assumes no distribution. Samples of one round
/// share its memory and its moment, so the interval is widened to take in every round's own median.
pub fn interval(rounds: &[Vec<f64>]) -> [f64; 2] {
    let mut sorted = rounds.concat();
    sorted.sort_by(f64::total_cmp);
    let n = sorted.len() as f64;
    let outside = ((n - 1.96 * n.sqrt()) / 2.0).floor().max(0.0) as usize;
    let ends = [sorted[outside], sorted[sorted.len() - 1 - outside]];
    rounds.iter().map(|round| median(round)).fold(ends, |[low, high], middle| [low.min(middle), high.max(middle)])
}

/// The standard deviation of the logarithms of the rounds' medians, and 0 for a single round.
pub fn scatter(rounds: &[Vec<f64>]) -> f64 {
    let logs = Vec::from_iter(rounds.iter().map(|round| median(round).ln()));
    let mean = logs.iter().sum::<f64>() / logs.len() as f64;
    (logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (logs.len() - 1).max(1) as f64).sqrt()
}

/// Event times are believed if they fit inside the wall time and explain a fair part of it.
pub fn events_are_sane(timings: &[Timing]) -> bool {
    let shares: Vec<f64> = timings.iter().map(|timing| timing.by_events / timing.by_wall).collect();
    (0.5..=1.05).contains(&median(&shares))
}

/// Whether, in any round, the device was done soon after the host had enqueued the work. The wait for the end of a
/// short sample is a fair part of it, even if the device kept up.
pub fn is_launch_bound(rounds: &[Vec<Timing>]) -> bool {
    let shares = |round: &[Timing]| Vec::from_iter(round.iter().map(|timing| timing.enqueueing / timing.by_wall));
    rounds.iter().any(|round| median(&shares(round)) > 0.75)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_leaves_out_a_stray_sample_but_not_a_slow_round() {
        let round = |level: f64| Vec::from_iter((0..5).map(|i| level + f64::from(i)));
        assert_eq!(interval(&[round(100.0), round(100.0), vec![100.0, 101.0, 102.0, 103.0, 900.0]]), [101.0, 103.0]);
        assert_eq!(interval(&[round(100.0), round(100.0), round(100.0), round(100.0), round(150.0)])[1], 152.0);
    }

    #[test]
    fn scatter_is_the_relative_disagreement_of_rounds() {
        assert_eq!(scatter(&[vec![1.0, 9.0]]), 0.0);
        assert!((scatter(&[vec![50.0], vec![100.0], vec![200.0]]) - 2f64.ln()).abs() < 1e-12);
    }

    #[test]
    fn constant_event_times_are_not_believed() {
        let timing = |by_events| Timing { by_events, by_wall: 1e-3, ..Timing::default() };
        assert!(!events_are_sane(&[timing(1e-9)]));
        assert!(events_are_sane(&[timing(0.97e-3)]));
    }

    #[test]
    fn a_round_spent_on_enqueueing_is_launch_bound_but_a_stray_sample_is_not() {
        let round = |times: [f64; 3]| times.map(|enqueueing| Timing { by_events: 20.0, by_wall: 20.0, enqueueing });
        let steady = round([13.0, 19.5, 14.0]).to_vec();
        assert!(!is_launch_bound(&[steady.clone(), steady.clone()]));
        assert!(is_launch_bound(&[steady, round([19.0, 19.5, 14.0]).to_vec()]));
    }
}
