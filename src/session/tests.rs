//! Resuming, interrupts and nextest's retries, against a scripted worker.

use super::*;
use crate::assess::{Assessment, Exit, Question, Verdict};
use crate::driver::DeviceSet;
use crate::execute::scripted::{Act, Act::*, Scripted, copy_case};
use crate::record::Status;
use crate::registry::Registry;
use crate::store::Run;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

/// A folder with a case of three points, and a waiver for its failures.
struct TestFolder(tempfile::TempDir);

impl TestFolder {
    fn new() -> Self {
        let lab = TestFolder(tempfile::tempdir().unwrap());
        std::fs::write(lab.path("c.yaml"), format!("cases: [{}]", copy_case("a", 3, ""))).unwrap();
        std::fs::write(lab.path("w.yaml"), "waivers: [{device: d, id: '*', status: fail, reason: known}]").unwrap();
        lab
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn options(&self) -> RunOptions {
        RunOptions {
            cases: CaseOptions { paths: vec![self.path("c.yaml")], ..CaseOptions::default() },
            devices: DeviceOptions { jobs: Some(1), ..DeviceOptions::default() },
            out: Some(self.path("run")),
            repeat: 1,
            no_builtin_waivers: true,
            ..RunOptions::default()
        }
    }

    fn resuming(&self) -> RunOptions {
        RunOptions { resume: true, ..self.options() }
    }

    fn stored(&self) -> Run {
        Run::open(&self.path("run")).unwrap()
    }
}

fn run_with(options: RunOptions, script: &Scripted, start: Start, prepare: impl Fn(&Session)) -> Result<Assessment> {
    let mut setup = Setup::for_checks(options, &Registry::default())?;
    setup.use_devices(DeviceSet { found: vec![script.device("d")], selected: vec![0], ..DeviceSet::default() })?;
    let session = Session::start(&setup, start)?;
    prepare(&session);
    session.run(session.passes())?;
    session.finish(Question::Run, |_| true)
}

fn run(options: RunOptions, acts: &[Act]) -> Result<Assessment> {
    run_with(options, &Scripted::new(acts), Start::Replacing, |_| {})
}

fn statuses(run: &Run) -> Vec<Status> {
    run.records.iter().map(|record| record.status).collect()
}

#[test]
fn the_hosts_trouble_leaves_a_run_that_resumes_where_it_stopped() {
    let lab = TestFolder::new();
    assert!(run(lab.options(), &[Right, FindsTheDiskFull]).is_err());
    assert_eq!((lab.stored().info.finished, statuses(&lab.stored())), (None, vec![Status::Pass]));
    let script = Scripted::default();
    let assessment = run_with(lab.resuming(), &script, Start::Replacing, |_| {}).unwrap();
    assert_eq!((assessment.verdicts[0].verdict, script.runs()), (Verdict::CasesPass, 2));
}

#[test]
fn a_crash_that_comes_with_an_interrupt_is_not_recorded_but_wrong_values_are() {
    for (act, kept) in
        [(Crashes, vec![]), (IsTerminated, vec![]), (OffBy(1), vec![Status::Fail]), (Right, vec![Status::Pass])]
    {
        let lab = TestFolder::new();
        let script = Scripted::new(&[act; 2]);
        let interrupt_on_run = |session: &Session| {
            let interrupted = session.interrupted.clone();
            script.0.lock().unwrap().on_run = Some(Box::new(move || interrupted.store(true, Ordering::Relaxed)));
        };
        let assessment = run_with(lab.options(), &script, Start::Replacing, interrupt_on_run).unwrap();
        assert_eq!((assessment.exit, statuses(&assessment.run)), (Exit::Interrupted, kept), "{act:?}");
    }
}

#[test]
fn a_finished_run_keeps_its_date_and_machine_when_it_is_resumed() {
    let lab = TestFolder::new();
    run(lab.options(), &[]).unwrap();
    let mut info = lab.stored().info;
    info.finished = Some("2020-01-01T00:00:00.000+00:00".into());
    info.devices[0].machine = "elsewhere".into();
    std::fs::write(lab.path("run/run.json"), serde_json::to_vec(&info).unwrap()).unwrap();
    assert_eq!(run(lab.resuming(), &[Crashes; 9]).unwrap().exit, Exit::Fine);
    let now = lab.stored().info;
    assert_eq!((now.finished, now.devices[0].machine.as_str()), (info.finished, "elsewhere"));
}

#[test]
fn resuming_judges_by_todays_waivers() {
    let lab = TestFolder::new();
    let waived = |options| RunOptions { waivers: vec![lab.path("w.yaml")], ..options };
    assert_eq!(run(waived(lab.options()), &[OffBy(1)]).unwrap().exit, Exit::Fine);
    assert_eq!(run(lab.resuming(), &[]).unwrap().exit, Exit::Failed);
    assert!(std::fs::read_to_string(lab.path("run/results.jsonl")).unwrap().contains(r#""meaning":"failure""#));
    assert_eq!(run(waived(lab.resuming()), &[]).unwrap().exit, Exit::Fine);
}

#[test]
fn checks_that_were_given_up_are_tried_again_on_resuming() {
    let lab = TestFolder::new();
    std::fs::write(lab.path("c.yaml"), format!("cases: [{}]", copy_case("a", 4, ""))).unwrap();
    assert!(run(lab.options(), &[Hangs; 9]).unwrap().run.records[3].abandoned);
    let resumed = run(lab.resuming(), &[]).unwrap().run;
    assert_eq!(statuses(&resumed), [Status::Timeout, Status::Timeout, Status::Timeout, Status::Pass]);
}

#[test]
fn another_run_is_not_resumed() {
    let lab = TestFolder::new();
    run(lab.options(), &[]).unwrap();
    let error = run(RunOptions { repeat: 2, ..lab.resuming() }, &[]).err().unwrap();
    assert_eq!(error.to_string(), "cannot resume: the stored run has the repeats 1, and this one 2");
}

#[test]
fn a_test_that_is_run_again_keeps_its_first_failure() {
    let lab = TestFolder::new();
    run(lab.options(), &[OffBy(1); 2]).unwrap();
    for _ in 0..2 {
        let again = run_with(lab.options(), &Scripted::default(), Start::Retrying, |_| {}).unwrap();
        assert_eq!((again.exit, statuses(&again.run)), (Exit::Failed, vec![Status::Flaky, Status::Pass, Status::Pass]));
    }
    assert_eq!(run(lab.options(), &[]).unwrap().exit, Exit::Fine);
}
