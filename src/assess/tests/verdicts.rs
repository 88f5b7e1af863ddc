use super::*;
use crate::record::{CheckId, Record};

type Change = fn(&mut Run);

#[test]
fn a_yes_needs_a_whole_run_in_which_something_was_judged_and_nothing_failed() {
    let table: [(&[Status], Change, Verdict, Exit, &str); 14] = [
        (&[Pass, Skip, Measured], |_| {}, Verdict::FitToShip, Exit::Fine, ""),
        (&[Pass, Flaky, Crash], |_| {}, Verdict::DoNotShip, Exit::Failed, ""),
        (&[Measured, Skip], |_| {}, Verdict::Unknown, Exit::Fine, "no check was judged"),
        (&[Pass], |run| run.info.devices[0].doubts.push("little".into()), Verdict::Unknown, Exit::Failed, "little"),
        (&[Skip], |_| {}, Verdict::Unknown, Exit::Failed, "no check was judged"),
        (&[], |_| {}, Verdict::Unknown, Exit::Fine, "no conformance check was selected"),
        (&[Pass], |run| run.info.finished = None, Verdict::Unknown, Exit::Interrupted, "the run was not finished"),
        (
            &[Pass],
            |run| run.info.filters = vec!["a".into(); 5],
            Verdict::Unknown,
            Exit::Fine,
            "the run was filtered (a, a, a, a, a)",
        ),
        (
            &[Pass],
            |run| run.info.filters = vec!["a".into(); 6],
            Verdict::Unknown,
            Exit::Fine,
            "the run was filtered (6 filters)",
        ),
        (
            &[Pass],
            |run| run.info.injected_fault = Some("f".into()),
            Verdict::Unknown,
            Exit::Fine,
            "the fault `f` was injected",
        ),
        (&[Pass], |run| run.info.devices[0].planned = 3, Verdict::Unknown, Exit::Fine, "2 of 3 checks have no record"),
        (&[Pass], |run| run.info.problems.push("broken".into()), Verdict::FitToShip, Exit::Failed, ""),
        (
            &[Pass],
            |run| run.records.push(entry("reference", "lut/c0/golden", Fail)),
            Verdict::Unknown,
            Exit::Failed,
            "the reference failed its own checks, so it cannot judge",
        ),
        (
            &[Pass],
            |run| run.records.push(Record::new(CheckId::of_probe(), "d", Crash).into()),
            Verdict::DoNotShip,
            Exit::Failed,
            "",
        ),
    ];
    for (statuses, change, verdict, exit, reason) in table {
        let assessment = assessed(changed(run_of(statuses), change));
        let device_verdict = &assessment.verdicts[0];
        assert_eq!(
            (device_verdict.verdict, assessment.exit, device_verdict.reasons.join("; ").as_str()),
            (verdict, exit, reason)
        );
    }
}

#[test]
fn neither_a_repeated_record_nor_a_timings_stands_in_for_a_missing_one() {
    for id in ["lut/c0/plain/strict", "bench/lut/c1/size=1x1/plain/strict"] {
        let run = changed(run_of(&[Pass, Pass]), |run| run.records[1] = entry("d", id, Pass));
        assert_eq!(assessed(run).verdicts[0].missing, 1);
    }
}

#[test]
fn a_verdict_says_what_it_is_about() {
    let mut run = run_of(&[Pass, Pass, Fail, Fail, Fail, Crash, Measured, Skip, Skip]);
    run.records[0].record.untracked = true;
    let device_verdict = ask(Question::Run, run.clone(), &[waiver(note(Fail))]).verdicts.remove(0);
    assert_eq!(device_verdict.counts.to_string(), "2 passed, 1 failed, 3 waived, 1 measured, 2 skipped");
    assert_eq!((device_verdict.counts.total(), device_verdict.untracked), (9, 1));
    assert_eq!(device_verdict.scope, "the built-in suite, quick tier: 6 checks judged, 2 skipped");
    let own =
        assessed(changed(run_of(&[Pass]), |run| run.info.case_paths = vec!["/a/mine.yaml".into()])).verdicts.remove(0);
    assert_eq!(own.scope, "mine.yaml, quick tier: 1 check judged, 0 skipped");
    assert_eq!(own.counts.to_string(), "1 passed, 0 failed");
}

/// `d` passes, and the required device `gpu` has one check.
fn with_required_device(status: Status) -> Run {
    changed(run_of(&[Pass]), |run| {
        run.info.devices.push(crate::store::DeviceEntry { required_as: vec!["type:gpu".into()], ..device("gpu", 1) });
        run.records.push(entry("gpu", "lut/c0/plain/strict", status));
    })
}

#[test]
fn a_required_device_must_judge_something() {
    assert_eq!(assessed(with_required_device(Pass)).exit, Exit::Fine);
    for status in [Skip, Measured] {
        let assessment = assessed(with_required_device(status));
        assert_eq!(assessment.problems, ["the required device `type:gpu` is there, but no check was judged on it"]);
        assert_eq!((assessment.exit, assessment.further_failures().len()), (Exit::Failed, 1));
    }
}

#[test]
fn a_requirement_is_met_by_another_device_of_the_same_machine_only() {
    for (machine, exit) in [("here (linux)", Exit::Fine), ("there", Exit::Failed)] {
        let run = changed(with_required_device(Skip), |run| {
            run.info.devices[0].required_as = vec!["type:gpu".into()];
            run.info.devices[0].machine = machine.into();
        });
        assert_eq!(assessed(run).exit, exit);
    }
}

#[test]
fn a_part_may_hold_only_skips_until_it_is_merged() {
    let table = [
        (Question::Run, shard(1, 2), 2, Exit::Fine),
        (Question::Run, shard(1, 2), 1, Exit::Failed),
        (Question::Run, shard(1, 1), 2, Exit::Failed),
        (Question::Run, None, 2, Exit::Failed),
        (Question::Part, None, 2, Exit::Fine),
        (Question::Part, None, 1, Exit::Failed),
        (Question::Merge, shard(1, 2), 2, Exit::Failed),
    ];
    for (question, shard, planned, exit) in table {
        for mut run in [run_of(&[Skip]), with_required_device(Skip)] {
            run.info.shard = shard;
            run.info.devices.iter_mut().filter(|device| device.planned > 0).for_each(|device| device.planned = planned);
            assert_eq!(ask(question, run, &[]).exit, exit, "{question:?} {shard:?} {planned}");
        }
    }
}

#[test]
fn a_merge_must_be_whole_and_finished() {
    let table: [(Change, Exit); 3] = [
        (|_| {}, Exit::Fine),
        (|run| run.info.finished = None, Exit::Failed),
        (|run| run.info.devices[0].planned = 2, Exit::Failed),
    ];
    for (change, exit) in table {
        assert_eq!(ask(Question::Merge, changed(run_of(&[Pass]), change), &[]).exit, exit);
    }
    assert_eq!(
        assessed(changed(run_of(&[Pass]), |run| run.info.finished = None)).further_failures(),
        ["the run was not finished"]
    );
}

#[test]
fn exit_statuses_are_those_of_the_manual() {
    assert_eq!(
        [Exit::Fine, Exit::Failed, Exit::Error, Exit::NoDevice, Exit::Interrupted].map(|exit| exit as u8),
        [0, 1, 2, 3, 130]
    );
    assert_eq!(std::process::ExitCode::from(Exit::NoDevice), 3.into());
    assert_eq!([Exit::without_device(&[]), Exit::without_device(&["broken".into()])], [Exit::NoDevice, Exit::Failed]);
}

#[test]
fn like_reasons_for_a_skip_are_folded() {
    let reasons = [
        "the device has no fp64",
        "the device has no CL_RG/CL_FLOAT images",
        "the device has no CL_RG/CL_UNORM_INT8 images",
        "the device has no CL_RG/CL_UNORM_INT8 images",
        "the device has no CL_A/CL_FLOAT images",
        "`a` needs work-groups of [16, 16]; the limit is 32 items",
        "`b` needs work-groups of [256]; the limit is 32 items",
    ];
    let mut run = run_of(&[Skip; 7]);
    run.records.iter_mut().zip(reasons).for_each(|(entry, reason)| entry.record.reason = reason.into());
    let lines: Vec<String> =
        assessed(run).verdicts[0].skips.iter().map(|group| format!("{}: {}", group.count, group.reason)).collect();
    let wanted = [
        "3: the device has no CL_RG/… images (2 kinds)",
        "2: … needs work-groups of …; the limit is 32 items (2 kinds)",
        "1: the device has no CL_A/CL_FLOAT images",
        "1: the device has no fp64",
    ];
    assert_eq!(lines, wanted);
}
