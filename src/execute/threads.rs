//! How many workers share a device.
//!
//! More workers build sooner. But a GPU's driver makes their contexts one after another, and then gives them the device
//! in turns. So on a GPU only some begin, and the others join only when builds turn out to be slow.
//!
//! The checks with the least to build are those of limits and of the API. On a GPU they mostly wait, for a context or
//! for memory, and would leave the cores idle at the end of a run. So half of the first threads take them from the start.

use crate::plan::{DeviceInfo, DeviceKind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const FIRST_ON_A_GPU: usize = 8;
/// A program from the driver's cache takes a few milliseconds, or 200 while another worker is making its context.
const SLOW_BUILD: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threads {
    pub at_first: usize,
    pub at_most: usize,
    /// How many of the first take the batches with the least to build.
    pub from_the_end: usize,
}

/// One thread's part in the joining.
pub(super) enum Joiner {
    /// It calls for another thread after each slow build.
    Early(Sender<()>),
    Late(Arc<Mutex<Receiver<()>>>),
}

impl Threads {
    /// With no device, the threads work on the reference.
    pub fn on(device: Option<&DeviceInfo>, at_most: usize) -> Self {
        if device.is_none_or(|device| device.kind != DeviceKind::Gpu) {
            return Threads { at_first: at_most, at_most, from_the_end: 0 };
        }
        let at_first = at_most.min(FIRST_ON_A_GPU);
        Threads { at_first, at_most, from_the_end: at_first / 2 }
    }

    pub(super) fn joiners(self) -> Vec<Joiner> {
        let (sender, receiver) = mpsc::channel();
        let calls = Arc::new(Mutex::new(receiver));
        let early = (0..self.at_first).map(|_| Joiner::Early(sender.clone()));
        let late = (self.at_first..self.at_most).map(|_| Joiner::Late(calls.clone()));
        early.chain(late).collect()
    }
}

impl Joiner {
    /// It also returns once all early threads have ended.
    pub(super) fn wait_until_needed(&self) {
        if let Joiner::Late(calls) = self {
            calls.lock().unwrap().recv().ok();
        }
    }

    pub(super) fn note_build(&self, time: Duration) {
        if let Joiner::Early(calls) = self
            && time >= SLOW_BUILD
        {
            // It fails if there is no late thread.
            calls.send(()).ok();
        }
    }
}

#[test]
fn only_a_slow_build_calls_another_thread_to_a_gpu() {
    let gpu = DeviceInfo { kind: DeviceKind::Gpu, ..DeviceInfo::default() };
    let cpu = DeviceInfo { kind: DeviceKind::Cpu, ..DeviceInfo::default() };
    assert_eq!(Threads::on(Some(&cpu), 9), Threads { at_first: 9, at_most: 9, from_the_end: 0 });
    assert_eq!(Threads::on(Some(&gpu), 1).from_the_end, 0);
    let joiners = Threads::on(Some(&gpu), FIRST_ON_A_GPU + 1).joiners();
    let [.., early @ Joiner::Early(_), Joiner::Late(calls)] = &joiners[..] else { panic!("one joins late") };
    for (milliseconds, is_called) in [(5, false), (400, true)] {
        early.note_build(Duration::from_millis(milliseconds));
        assert_eq!(calls.lock().unwrap().try_recv().is_ok(), is_called);
    }
}
