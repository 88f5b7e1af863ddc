use super::*;
use crate::plan::Timing;
use crate::record::{PointId, Status};
use crate::store::RunInfo;
use std::cell::{Cell, RefCell};

/// Its baseline took 1 s for everything.
#[derive(Default)]
struct TestRecorder {
    has_baseline: bool,
    statuses: RefCell<Vec<Status>>,
}

impl Recorder for TestRecorder {
    fn keep(&self, record: Record) -> Result<()> {
        self.statuses.borrow_mut().push(record.status);
        Ok(())
    }

    fn keep_timing(&self, _: BenchRecord) -> Result<()> {
        unreachable!("a timing_group keeps no timing")
    }

    fn amend(&self, _: &dyn Fn(&mut RunInfo)) {}

    fn looks_slower(&self, timing: &BenchRecord) -> bool {
        self.has_baseline && timing.median_us > 1e6 * self.noise_band()
    }

    fn noise_band(&self) -> f64 {
        1.1
    }

    fn is_interrupted(&self) -> bool {
        false
    }
}

fn device(key: &str, kind: DeviceKind) -> DeviceInfo {
    DeviceInfo { key: key.into(), kind, ..DeviceInfo::default() }
}

/// `seconds` gives the time of each round, or `None` for a wrong output. A GPU is launch-bound.
fn timed_variant<'a>(device: &'a DeviceInfo, seconds: impl Fn(usize) -> Option<f64> + 'a) -> TimedVariant<'a> {
    let rounds = Cell::new(0);
    let take_round = move |_| {
        let time = seconds(rounds.replace(rounds.get() + 1));
        let status = if time.is_some() { Status::Pass } else { Status::Fail };
        let record = Record::new(PointId::default().on_device("plain", "default"), &device.key, status);
        let samples = Vec::from_iter(time.map(|time| Timing { by_events: time, by_wall: time, enqueueing: time }));
        Ok(Round { record: Some(record), samples, ..Round::default() })
    };
    let label = BenchRecord { device: device.key.clone(), may_be_cached: true, ..BenchRecord::default() };
    let measurement = Measurement { label, kind: device.kind, needs_wall_clock: false, rounds: Vec::new() };
    TimedVariant { device: Some(device), measurement, take_round: Box::new(take_round) }
}

/// How many rounds each timing has in the end.
fn rounds_of(timed_variants: &[TimedVariant], recorder: &TestRecorder) -> Vec<usize> {
    let mut timing_group = TimingGroup::default();
    timing_group.run_series(timed_variants, recorder).unwrap();
    while !timing_group.is_over() {
        timing_group.run_series(timed_variants, recorder).unwrap();
    }
    timing_group.timings().iter().map(|timing| timing.rounds_us.len()).collect()
}

#[test]
fn a_timing_is_sampled_again_while_it_looks_slower_than_the_baseline() {
    let cpu = device("cpu", DeviceKind::Cpu);
    let recorder = TestRecorder { has_baseline: true, ..TestRecorder::default() };
    let when_slow_for = |slow_rounds: usize| {
        rounds_of(&[timed_variant(&cpu, |round| Some(if round < slow_rounds { 1.2 } else { 1.0 }))], &recorder)
    };
    assert_eq!(when_slow_for(0), [3]);
    assert_eq!(when_slow_for(2), [6]);
    assert_eq!(when_slow_for(99), [15]);
}

#[test]
fn a_launch_bound_timing_gets_three_laps_and_one_record() {
    let gpu = device("gpu", DeviceKind::Gpu);
    let recorder = TestRecorder::default();
    assert_eq!(rounds_of(&[timed_variant(&gpu, |_| Some(1.0))], &recorder), [9]);
    assert_eq!(recorder.statuses.take(), [Status::Pass]);
}

#[test]
fn a_wrong_output_in_a_later_lap_fails_the_check_and_voids_the_timing() {
    let gpu = device("gpu", DeviceKind::Gpu);
    let recorder = TestRecorder::default();
    assert!(rounds_of(&[timed_variant(&gpu, |round| (round != 4).then_some(1.0))], &recorder).is_empty());
    assert_eq!(recorder.statuses.take(), [Status::Fail]);
}

#[test]
fn rivals_go_on_together_until_their_gap_is_settled() {
    let [old, new] = ["old", "new"].map(|key| device(key, DeviceKind::Cpu));
    let against = |seconds: fn(usize) -> f64| {
        let timed_variants = [timed_variant(&old, |_| Some(1.0)), timed_variant(&new, |round| Some(seconds(round)))];
        rounds_of(&timed_variants, &TestRecorder::default())
    };
    assert_eq!(against(|_| 1.05), [7, 7]);
    assert_eq!(against(|_| 5.0), [7, 7]);
    assert_eq!(against(|_| 1.2), [35, 35]);
    assert_eq!(against(|_| 0.8), [35, 35]);
    // Only the first worker was slow.
    assert_eq!(against(|round| if round < 7 { 3.0 } else { 1.0 }), [21, 21]);
    assert_eq!(against(|round| [0.7, 1.1, 1.6][round % 3]), [35, 35]);
}

#[test]
fn rivals_take_turns_and_neither_is_always_first() {
    let devices = ["a", "b"].map(|key| device(key, DeviceKind::Cpu));
    let order = RefCell::new(String::new());
    let note_turn = |device: &DeviceInfo| {
        order.borrow_mut().push_str(&device.key);
        Some(1.0)
    };
    let timed_variants = devices.each_ref().map(|device| timed_variant(device, move |_| note_turn(device)));
    rounds_of(&timed_variants, &TestRecorder::default());
    assert_eq!(order.take(), "abbaabbaabbaab");
}
