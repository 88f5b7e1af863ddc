//! The progress bar of one device. A point that builds a program can take a thousand times as long as one that does
//! not, so the time to go is worked out for builds and for points apart.

use crate::terminal::progress_bar;
use indicatif::{HumanDuration, ProgressBar};
use std::sync::Mutex;
use std::time::Duration;

/// Until this many builds have been timed, the first ones, which also load the compiler, would mislead.
const LEAST_BUILDS: usize = 12;

pub struct Progress {
    bar: ProgressBar,
    jobs: usize,
    forecast: Mutex<Forecast>,
}

impl Progress {
    pub fn new(label: &str, points: usize, builds: usize, jobs: usize) -> Self {
        Progress { bar: progress_bar(label, points), jobs, forecast: Mutex::new(Forecast::new(points, builds)) }
    }

    /// Takes in one point of `case`, which needed this many new builds.
    pub fn advance(&self, case: &impl std::fmt::Display, builds: usize, took: Duration) {
        let mut forecast = self.forecast.lock().unwrap();
        forecast.add(builds, took.as_secs_f64());
        let to_go = forecast.seconds_to_go().map(|seconds| Duration::from_secs_f64(seconds / self.jobs as f64));
        let to_go = to_go.map(|time| format!("(about {:#} to go) ", HumanDuration(time)));
        self.bar.set_message(format!("{}{case}", to_go.unwrap_or_default()));
        self.bar.inc(1);
    }
}

/// Work of one kind.
#[derive(Default)]
struct Pace {
    left: usize,
    timed: usize,
    seconds: f64,
}

impl Pace {
    fn add(&mut self, count: usize, seconds: f64) {
        self.timed += count;
        self.seconds += seconds;
    }

    fn seconds_to_go(&self) -> f64 {
        self.left as f64 * self.seconds / self.timed.max(1) as f64
    }
}

struct Forecast {
    points: Pace,
    builds: Pace,
}

impl Forecast {
    fn new(points: usize, builds: usize) -> Self {
        Forecast { points: Pace { left: points, ..Pace::default() }, builds: Pace { left: builds, ..Pace::default() } }
    }

    fn add(&mut self, builds: usize, seconds: f64) {
        self.points.left -= 1;
        self.builds.left -= builds;
        if builds == 0 { self.points.add(1, seconds) } else { self.builds.add(builds, seconds) }
    }

    /// For one worker.
    fn seconds_to_go(&self) -> Option<f64> {
        let knows_builds = self.builds.left == 0 || self.builds.timed >= LEAST_BUILDS;
        knows_builds.then(|| self.points.seconds_to_go() + self.builds.seconds_to_go())
    }
}

#[test]
fn slow_builds_at_the_start_are_not_taken_for_the_pace_of_all_points() {
    let mut forecast = Forecast::new(1002, 20);
    forecast.add(1, 0.5);
    assert_eq!(forecast.seconds_to_go(), None);
    forecast.add(15, 7.5);
    forecast.add(0, 0.125);
    assert_eq!(forecast.seconds_to_go(), Some(4.0 * 0.5 + 999.0 * 0.125));
}
