//! Tables of evidence, and the assessment that each must give.

mod changes;
mod profiles;
mod verdicts;
mod waivers;

use super::*;
use crate::record::{Failure, FailureKind, Status, Status::*};
use crate::store::samples::{device, entry, profile, run_of};
use crate::store::{Excuse, Run, Waiver, WaiverNote};

fn ask(question: Question, run: Run, waivers: &[Waiver]) -> Assessment {
    assess(Evidence { run, waivers, baseline: None, options: &CompareOptions::default(), question })
}

fn assessed(run: Run) -> Assessment {
    ask(Question::Run, run, &[])
}

fn changed(mut run: Run, change: impl FnOnce(&mut Run)) -> Run {
    change(&mut run);
    run
}

fn shard(index: u64, count: u64) -> Option<crate::execute::Shard> {
    Some(crate::execute::Shard { index, count })
}

/// For every check of `d` that ends in this status.
fn note(status: Status) -> WaiverNote {
    WaiverNote { id: "lut/*".into(), status, reason: "known".into(), ..WaiverNote::default() }
}

fn waiver(note: WaiverNote) -> Waiver {
    Waiver { device: "d".into(), driver_version: None, excuse: Excuse::Failure(Box::new(note)) }
}

fn failure(kind: FailureKind) -> Vec<Failure> {
    vec![Failure { differing: 3, ..Failure::of_kind(kind) }]
}
