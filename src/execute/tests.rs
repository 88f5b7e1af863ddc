//! The rules for retries, repeats and giving up, against a scripted worker.

use super::scripted::{Act, Act::*, Scripted, copy_case};
use super::*;
use crate::case::Suite;
use crate::driver::{DeviceSet, HostTrouble};
use crate::judge::PointData;
use crate::plan::SkipCause;
use crate::record::{FailureKind, Record, Status};
use anyhow::Result;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(1);
const LOOSE: &str = "tolerance: {abs: 255}";

fn records(runner: &Runner, cases: &[String], repeat: usize, expects_failure: bool) -> Result<Vec<Record>> {
    let suite = Suite::of_cases(cases);
    let mut records = Vec::new();
    for case in &suite.cases {
        for point in case.points() {
            let point_data = PointData::new(&point)?;
            let trial = Trial::new(case, point.checks().next().unwrap(), &point_data);
            records.push(runner.check(trial, repeat, &|_| expects_failure)?.record);
        }
    }
    Ok(records)
}

fn run(script: &Scripted, cases: &[String], repeat: usize) -> Vec<Record> {
    records(&Runner::new(&script.device("d"), TIMEOUT), cases, repeat, false).unwrap()
}

fn one_check(acts: &[Act], more: &str, repeat: usize) -> Record {
    run(&Scripted::new(acts), &[copy_case("a", 1, more)], repeat).remove(0)
}

fn count(records: &[Record], status: Status) -> usize {
    records.iter().filter(|record| record.status == status && !record.abandoned).count()
}

#[test]
fn a_failure_is_tried_again_and_is_flaky_if_it_then_passes() {
    let table = [
        (&[Right][..], Status::Pass),
        (&[OffBy(1), OffBy(1)], Status::Fail),
        (&[OffBy(1), Right], Status::Flaky),
        (&[Crashes, Right], Status::Flaky),
        (&[Hangs, Right], Status::Flaky),
        (&[Crashes, OffBy(1)], Status::Fail),
        (&[OffBy(1), RunsOutOfMemory], Status::Fail),
        (&[RefusesToBuild, RefusesToBuild], Status::Error),
    ];
    for (acts, status) in table {
        assert_eq!(one_check(acts, "", 1).status, status, "{acts:?}");
    }
}

#[test]
fn a_retry_gets_a_fresh_worker_and_names_what_ran_before() {
    let script = Scripted::new(&[Right, OffBy(1)]);
    let records = run(&script, &[copy_case("a", 2, "")], 1);
    assert_eq!(records[1].ran_before, [records[0].id.to_string()]);
    assert_eq!(script.starts(), 2);
}

#[test]
fn an_expected_failure_is_not_tried_again() {
    let script = Scripted::new(&[OffBy(1)]);
    let records = records(&Runner::new(&script.device("d"), TIMEOUT), &[copy_case("a", 1, "")], 1, true).unwrap();
    assert_eq!((records[0].status, script.runs()), (Status::Fail, 1));
}

#[test]
fn retries_stop_after_fifty() {
    let script = Scripted::new(&[OffBy(1); 200]);
    run(&script, &[copy_case("a", 60, "")], 1);
    assert_eq!(script.runs(), 110);
}

#[test]
fn a_repeat_must_give_the_same_bits() {
    assert_eq!(one_check(&[OffBy(1); 3], LOOSE, 3).status, Status::Pass);
    assert!(
        one_check(&[Right, Right, OffBy(1)], LOOSE, 3).reason.contains("repeat 3 gave other bits: the same inputs")
    );
    assert!(one_check(&[Right, Crashes], "", 2).reason.contains("repeat 2 ended in crash"));
}

#[test]
fn poison_that_a_tolerance_admits_is_unwritten_if_other_poison_stays_too() {
    assert_eq!(one_check(&[LeavesOneUnwritten; 4], LOOSE, 1).failure_kind(), Some(FailureKind::Unwritten));
    assert_eq!(one_check(&[LeavesOneUnwritten, Right], LOOSE, 1).status, Status::Pass);
}

#[test]
fn a_worker_is_not_used_again_after_a_stray_write_or_a_finding() {
    for (act, starts) in [(OffBy(1), 1), (RefusesToBuild, 1), (WritesPastTheEnd, 2), (ReportsFinding, 2), (Crashes, 2)]
    {
        let script = Scripted::new(&[act]);
        records(&Runner::new(&script.device("d"), TIMEOUT), &[copy_case("a", 2, "")], 1, true).unwrap();
        assert_eq!(script.starts(), starts, "{act:?}");
    }
}

#[test]
fn three_timeouts_in_a_row_give_up_the_case_alone() {
    // Only the first is waited for twice.
    let records = run(&Scripted::new(&[Hangs; 4]), &[copy_case("a", 5, ""), copy_case("b", 1, "")], 1);
    let abandoned: Vec<bool> = records.iter().map(|record| record.abandoned).collect();
    assert_eq!(abandoned, [false, false, false, true, true, false]);
    assert_eq!(records[5].status, Status::Pass);
}

#[test]
fn a_device_is_given_up_after_eight_timeouts_in_a_row_or_thirty_in_all() {
    let cases: Vec<String> = (0..40).map(|n| copy_case(&format!("c{n}"), 2, "")).collect();
    assert_eq!(count(&run(&Scripted::new(&[Hangs; 99]), &cases, 1), Status::Timeout), 8);
    assert_eq!(count(&run(&Scripted::new(&[Hangs, Hangs, Right].repeat(40)), &cases, 1), Status::Timeout), 30);
    assert_eq!(count(&run(&Scripted::new(&[Crashes; 200]), &cases, 1), Status::Crash), 40);
    assert_eq!(count(&run(&Scripted::new(&[RefusesToBuild; 200]), &cases, 1), Status::Error), 80);
}

#[test]
fn a_signal_from_outside_is_not_the_drivers_fault() {
    assert_eq!(one_check(&[IsTerminated], "", 1).status, Status::Pass);
}

#[test]
fn the_hosts_trouble_gives_no_record() {
    for acts in [&[FindsTheDiskFull][..], &[OffBy(1), FindsTheDiskFull], &[IsTerminated, IsTerminated]] {
        let device = Scripted::new(acts).device("d");
        let error = records(&Runner::new(&device, TIMEOUT), &[copy_case("a", 1, "")], 1, false).unwrap_err();
        assert!(error.is::<HostTrouble>(), "{acts:?}");
    }
}

#[test]
fn running_out_of_memory_counts_only_with_the_device_to_oneself() {
    let status = |acts: &[Act], has_company: bool| {
        let device = Scripted::new(acts).device("d");
        let runner = Runner::new(&device, TIMEOUT);
        if has_company {
            std::thread::scope(|scope| scope.spawn(|| runner.with_slot(|_| {})).join().unwrap());
        }
        let status = records(&runner, &[copy_case("a", 1, "")], 1, false).unwrap()[0].status;
        assert_eq!(runner.works_alone(), has_company);
        status
    };
    assert_eq!(status(&[RunsOutOfMemory], true), Status::Pass);
    assert_eq!(status(&[RunsOutOfMemory; 3], true), Status::Error);
    assert_eq!(status(&[RunsOutOfMemory], false), Status::Flaky);
}

#[test]
fn a_device_must_agree_with_one_that_has_an_answer() {
    let case = copy_case("a", 1, "agree_with: oracle, outputs: {dst: {like: src}}")
        .replace("expect: {dst: {values: [1, 2, 3, 4], depth: u8}},", "");
    let suite = Suite::of_cases(&[case]);
    let table = [
        (Right, Right, 1, Status::Pass, None),
        (OffBy(1), OffBy(1), 1, Status::Pass, None),
        (OffBy(1), Right, 1, Status::Fail, None),
        (Crashes, Right, 1, Status::Skip, Some(SkipCause::Shortfall)),
        (WritesPastTheEnd, Right, 1, Status::Skip, Some(SkipCause::Shortfall)),
        (Crashes, Right, 0, Status::Crash, None),
        (Right, Right, 0, Status::Skip, Some(SkipCause::NotApplicable)),
    ];
    for (of_oracle, of_other, tested, status, skip_cause) in table {
        let found =
            vec![Scripted::new(&[of_oracle; 4]).device("oracle"), Scripted::new(&[of_other; 4]).device("other")];
        let device_set = DeviceSet { found, ..DeviceSet::default() };
        let runners = Runners::new(&device_set, TIMEOUT);
        let case = &suite.cases[0];
        let point = case.point(0);
        let mut point_data = PointData::new(&point).unwrap();
        let runner = runners.of_device(tested);
        let attempt = runners.ask_oracle(case, &point, &mut point_data, runner).unwrap().unwrap_or_else(|| {
            runner.check(Trial::new(case, point.checks().next().unwrap(), &point_data), 1, &|_| false).unwrap().attempt
        });
        assert_eq!((attempt.status, attempt.skip_cause), (status, skip_cause), "{of_oracle:?} {of_other:?}");
        assert_eq!(runners.problems().len(), usize::from(skip_cause == Some(SkipCause::Shortfall)));
    }
}
