//! How many workers share a device.
//!
//! More workers build sooner. But a GPU's driver makes their contexts one after another, and then gives them the device
//! in turns. So on a GPU a few begin, and the others join only when builds turn out to be slow.

use crate::plan::{DeviceInfo, DeviceKind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const FIRST_ON_A_GPU: usize = 4;
/// A program from the driver's cache takes a few milliseconds.
const SLOW_BUILD: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threads {
    pub at_first: usize,
    pub at_most: usize,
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
        let is_gpu = device.is_some_and(|device| device.kind == DeviceKind::Gpu);
        Threads { at_first: if is_gpu { at_most.min(FIRST_ON_A_GPU) } else { at_most }, at_most }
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
    assert_eq!(Threads::on(Some(&cpu), 9).at_first, 9);
    let joiners = Threads::on(Some(&gpu), 5).joiners();
    let [early, _, _, Joiner::Early(_), Joiner::Late(calls)] = &joiners[..] else { panic!("four begin") };
    for (milliseconds, is_called) in [(5, false), (400, true)] {
        early.note_build(Duration::from_millis(milliseconds));
        assert_eq!(calls.lock().unwrap().try_recv().is_ok(), is_called);
    }
}
