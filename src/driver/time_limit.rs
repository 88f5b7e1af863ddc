//! When a process that gives no answer has had enough time. Time in which the host kept it waiting does not count.

use std::time::Duration;

/// Time is counted in such slices, so that a run which is suspended for an hour loses only one.
pub const SLICE: Duration = Duration::from_millis(50);
/// The unit of the times in Linux's /proc.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub timeout: Duration,
    /// Further time, but only for a process that is computing.
    pub for_compiling: Duration,
}

pub struct Countdown {
    left: TimeLimit,
    process: u32,
    slices: usize,
    /// `None` until a slice has passed, since most answers come sooner.
    usage: Option<Usage>,
}

/// What a process and its children have had of the processor.
#[derive(Clone, Copy, Default)]
struct Usage {
    processor_time: Duration,
    /// A thread runs, or waits for a core.
    wants_a_core: bool,
}

impl TimeLimit {
    pub fn of(timeout: Duration) -> Self {
        TimeLimit { timeout, for_compiling: Duration::ZERO }
    }

    pub fn start(self, process: u32) -> Countdown {
        Countdown { left: self, process, slices: 0, usage: None }
    }

    /// Takes off one slice, in which the process computed for `computed`.
    fn spend(&mut self, computed: Duration, wants_a_core: bool) {
        let counted = if wants_a_core { computed.min(SLICE) } else { SLICE };
        let compiling = if wants_a_core { counted.min(self.for_compiling) } else { Duration::ZERO };
        self.for_compiling -= compiling;
        self.timeout = self.timeout.saturating_sub(counted - compiling);
    }
}

impl Countdown {
    /// How long to wait next. `None` when the time is up.
    pub fn next_slice(&mut self) -> Option<Duration> {
        if self.slices > 0 {
            let now = Usage::of(self.process);
            match (self.usage, now) {
                (Some(before), Some(now)) => {
                    self.left.spend(now.processor_time.saturating_sub(before.processor_time), now.wants_a_core);
                }
                // Where the system does not tell, the process is taken to have computed all along.
                _ => self.left.spend(SLICE, true),
            }
            self.usage = now;
        }
        self.slices += 1;
        (!self.left.timeout.is_zero()).then_some(SLICE)
    }
}

impl Usage {
    fn of(process: u32) -> Option<Usage> {
        if !cfg!(any(target_os = "linux", target_os = "android")) {
            return None;
        }
        let fields = stat_fields(format!("/proc/{process}/stat"))?;
        // The user and system time of the process, and then of its children that have ended.
        let ticks: u32 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok()).sum();
        let mut usage = Usage { processor_time: TICK * ticks, wants_a_core: false };
        for thread in std::fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten() {
            usage.wants_a_core |= stat_fields(thread.path().join("stat")).is_some_and(|fields| fields[0] == "R");
            let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            for child in children.split_whitespace().filter_map(|child| Usage::of(child.parse().ok()?)) {
                usage.processor_time += child.processor_time;
                usage.wants_a_core |= child.wants_a_core;
            }
        }
        Some(usage)
    }
}

/// The fields after the name, which may hold spaces. The first is the state.
fn stat_fields(file: impl AsRef<std::path::Path>) -> Option<Vec<String>> {
    let text = std::fs::read_to_string(file).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(String::from).collect())
}

#[test]
fn a_starved_or_compiling_process_gets_longer_and_a_sleeping_one_does_not() {
    let slices_until_timeout = |compiling_slices: u32, computed: Duration, wants_a_core: bool| {
        let mut limit = TimeLimit { timeout: 10 * SLICE, for_compiling: compiling_slices * SLICE };
        let mut slices = 0;
        while !limit.timeout.is_zero() {
            limit.spend(computed, wants_a_core);
            slices += 1;
        }
        slices
    };
    assert_eq!(slices_until_timeout(0, 8 * SLICE, true), 10);
    assert_eq!(slices_until_timeout(0, SLICE / 5, true), 50);
    assert_eq!(slices_until_timeout(10, SLICE, true), 20);
    assert_eq!(slices_until_timeout(10, Duration::ZERO, false), 10);
}
