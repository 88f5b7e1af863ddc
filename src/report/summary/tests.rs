//! The terminal's whole text, against the files in snapshots/. `cargo insta review` shows a change.

use super::*;
use crate::assess::{Baseline, CompareOptions, Evidence, Question, assess};
use crate::record::{DriverError, Failure, FailureKind, Phase, Status, Status::*};
use crate::store::samples::{profile, run_of};
use crate::store::{Excuse, Waiver, WaiverNote};

/// Each `Fail` has `differing` wrong values, and each `Crash` comes while a kernel runs.
fn run(statuses: &[Status], differing: usize, version: &str) -> Run {
    let mut run = run_of(statuses);
    run.info.devices[0].info.driver_version = version.into();
    for Entry { record, .. } in &mut run.records {
        match record.status {
            Fail => {
                record.failures =
                    vec![Failure { stage: Some("dst".into()), differing, ..Failure::of_kind(FailureKind::Values) }];
                record.reason = format!("`dst`: {differing} of 9 values differ");
                record.output_digest = differing.to_string();
            }
            Crash => {
                record.error = Some(DriverError::Signal(11));
                record.phase = Some(Phase::Run);
                record.reason = "the worker died\x1b[2J".into();
            }
            Skip => record.reason = "the device has no fp64".into(),
            _ => {}
        }
    }
    run
}

fn text(run: Run, old: Option<Run>, waivers: &[Waiver]) -> String {
    let options = &CompareOptions::default();
    let baseline = old.map(|old| Baseline::new(old, &run.info.devices, options).unwrap());
    let assessment = assess(Evidence { run, waivers, baseline: baseline.as_ref(), options, question: Question::Run });
    console::strip_ansi_codes(&[details(&assessment), verdicts(&assessment)].concat().join("\n")).into()
}

#[test]
fn a_sound_driver() {
    insta::assert_snapshot!(text(run(&[Pass, Pass, Skip], 0, "1.2"), None, &[]));
}

#[test]
fn failures_and_a_waiver_that_no_longer_fits() {
    let note = WaiverNote {
        id: "*".into(),
        status: Fail,
        most_differing: Some(1),
        reason: "rounding".into(),
        ..Default::default()
    };
    let waiver = Waiver { device: "d".into(), driver_version: None, excuse: Excuse::Failure(Box::new(note)) };
    insta::assert_snapshot!(text(run(&[Pass, Crash, Fail], 2, "1.2"), None, &[waiver]));
}

#[test]
fn a_harmless_update() {
    insta::assert_snapshot!(text(run(&[Pass, Fail], 2, "1.3"), Some(run(&[Crash, Fail], 2, "1.2")), &[]));
}

#[test]
fn a_harmful_update() {
    insta::assert_snapshot!(text(run(&[Crash, Fail, Skip], 3, "1.3"), Some(run(&[Pass, Fail, Pass], 2, "1.2")), &[]));
}

#[test]
fn a_profile_that_is_not_met() {
    let mut run = run(&[Fail], 2, "1.2");
    run.info.profile = profile("tier: full");
    insta::assert_snapshot!(text(run, None, &[]));
}
