use super::*;
use crate::plan::DeviceInfo;
use crate::record::{Accuracy, BenchRecord, CheckId, Phase, Record};
use crate::store::{AcceptedLoss, Meaning};

fn compared_with(options: CompareOptions, old: Run, new: Run, waivers: &[Waiver]) -> Assessment {
    let baseline = Baseline::new(old, &new.info.devices, &options).unwrap();
    assess(Evidence { run: new, waivers, baseline: Some(&baseline), options: &options, question: Question::Changes })
}

fn compared(old: Run, new: Run, waivers: &[Waiver]) -> Assessment {
    compared_with(CompareOptions { noise: 10.0, ..CompareOptions::default() }, old, new, waivers)
}

fn changes(assessment: &Assessment) -> &[Change] {
    &assessment.comparison.as_ref().unwrap().changes
}

fn kinds(assessment: &Assessment) -> Vec<ChangeKind> {
    changes(assessment).iter().map(|change| change.kind).collect()
}

#[test]
fn each_pair_of_records_is_called_what_it_is() {
    use ChangeKind::*;
    let same: fn(&mut Record) = |_| {};
    let other_input: fn(&mut Record) = |record| record.input_digest = "new".into();
    let other_output: fn(&mut Record) = |record| record.output_digest = "new".into();
    let table = [
        (Pass, Pass, same, None, Exit::Fine),
        (Skip, Skip, same, None, Exit::Fine),
        (Fail, Fail, same, None, Exit::Fine),
        (Pass, Pass, other_output, Some(Drift), Exit::Fine),
        (Pass, Pass, other_input, Some(InputChanged), Exit::Fine),
        (Fail, Crash, other_input, Some(NewFailure), Exit::Failed),
        (Pass, Flaky, other_input, Some(NewFailure), Exit::Failed),
        (Skip, Error, same, Some(NewFailure), Exit::Failed),
        (Pass, Skip, same, Some(NoLongerJudged), Exit::Failed),
        (Pass, Measured, other_input, Some(NoLongerJudged), Exit::Failed),
        (Fail, Pass, other_input, Some(Fixed), Exit::Fine),
        (Crash, Measured, same, Some(Fixed), Exit::Fine),
        (Fail, Skip, same, Some(FailureNowSkipped), Exit::Fine),
        (Fail, Crash, same, Some(WorseFailure), Exit::Failed),
        (Fail, Flaky, same, Some(OtherFailure), Exit::Fine),
        (Fail, Fail, other_output, Some(WorseFailure), Exit::Failed),
        (Crash, Crash, |record| record.phase = Some(Phase::Build), Some(WorseFailure), Exit::Failed),
        (Error, Error, |record| record.abandoned = true, Some(WorseFailure), Exit::Failed),
        (Skip, Pass, other_output, Some(NowRuns), Exit::Fine),
        (Measured, Skip, same, Some(CapabilityChanged), Exit::Fine),
    ];
    for (was, is, change, kind, exit) in table {
        let new = changed(run_of(&[is, Pass]), |run| change(&mut run.records[0].record));
        let assessment = compared(run_of(&[was, Pass]), new, &[]);
        assert_eq!((kinds(&assessment), assessment.exit), (Vec::from_iter(kind), exit), "{was} {is}");
    }
}

#[test]
fn a_failure_that_changes_its_kind_is_worse_unless_a_waiver_still_covers_it() {
    let failing = |kind| changed(run_of(&[Fail]), |run| run.records[0].record.failures = failure(kind));
    let plain = compared(failing(FailureKind::Values), failing(FailureKind::StrayWrite), &[]);
    assert_eq!(changes(&plain)[0].detail, "another kind of failure; was fail (values), now fail (stray_write)");
    assert_eq!(plain.run.records[0].meaning, Meaning::WorseFailure);
    let pinned = [waiver(WaiverNote { kind: Some(FailureKind::Values), ..note(Fail) })];
    let waived = || ask(Question::Run, failing(FailureKind::Values), &pinned).run;
    assert_eq!(kinds(&compared(waived(), failing(FailureKind::StrayWrite), &pinned)), [ChangeKind::WorseFailure]);
    assert_eq!(
        kinds(&compared(waived(), failing(FailureKind::StrayWrite), &[waiver(note(Fail))])),
        [ChangeKind::OtherFailure]
    );
    assert_eq!(kinds(&compared(run_of(&[Pass]), failing(FailureKind::Values), &pinned)), [ChangeKind::NewlyWaived]);
}

#[test]
fn a_baseline_that_covers_only_a_part_vouches_for_no_update_and_an_injected_fault_excuses_nothing() {
    let filtered = changed(run_of(&[Pass]), |run| run.info.filters = vec!["c0".into()]);
    let assessment = compared(filtered, run_of(&[Pass, Pass]), &[]);
    assert_eq!(assessment.verdicts[0].sentence, "d (Acme 1.2): cannot say. The baseline was filtered.");
    let injected = changed(run_of(&[Fail]), |run| run.info.injected_fault = Some("f".into()));
    assert_eq!(compared(injected, run_of(&[Fail]), &[]).exit, Exit::Failed);
}

#[test]
fn a_failure_of_the_reference_is_never_known() {
    let run = || changed(run_of(&[Pass]), |run| run.records.push(entry("reference", "lut/c0/golden", Fail)));
    assert_eq!(compared(run(), run(), &[]).exit, Exit::Failed);
}

#[test]
fn checks_and_devices_come_and_go() {
    let with = |entry: crate::store::Entry| changed(run_of(&[Pass]), |run| run.records.push(entry));
    let timed = || with(entry("d", "bench/lut/a/size=1x1/plain/strict", Pass));
    let two_devices = || changed(run_of(&[Pass]), |run| run.info.devices.push(device("e", 0)));
    let with_one_moved = || changed(run_of(&[Pass]), |run| run.info.cases_above_tier = ["lut/c1".into()].into());
    let full_tier = changed(run_of(&[Pass, Pass]), |run| run.info.tier = crate::record::Tier::Full);
    let table = [
        (run_of(&[Pass, Pass]), run_of(&[Pass]), vec![ChangeKind::Vanished]),
        (run_of(&[Pass, Pass]), with_one_moved(), vec![]),
        (run_of(&[Pass, Pass, Pass]), with_one_moved(), vec![ChangeKind::Vanished]),
        (full_tier, with_one_moved(), vec![ChangeKind::Vanished]),
        (run_of(&[Pass]), run_of(&[Pass, Pass, Fail]), vec![ChangeKind::NewFailure, ChangeKind::NewCheck]),
        (timed(), run_of(&[Pass]), vec![]),
        (run_of(&[Pass]), timed(), vec![]),
        (with(Record::new(CheckId::of_probe(), "d", Crash).into()), run_of(&[Pass]), vec![ChangeKind::Fixed]),
        (run_of(&[Pass]), two_devices(), vec![ChangeKind::NewDevice]),
        (two_devices(), run_of(&[Pass]), vec![ChangeKind::DeviceVanished]),
    ];
    for (old, new, wanted) in table {
        let assessment = compared(old, new, &[]);
        assert_eq!(assessment.problems.len(), usize::from(wanted == [ChangeKind::DeviceVanished]));
        assert_eq!(kinds(&assessment), wanted);
    }
}

#[test]
fn an_unfinished_run_is_called_that() {
    let unfinished = || changed(run_of(&[Pass]), |run| run.info.finished = None);
    let assessment = compared(run_of(&[Pass; 4]), unfinished(), &[]);
    assert_eq!((kinds(&assessment), assessment.exit), (vec![ChangeKind::Unfinished], Exit::Failed));
    assert!(changes(&assessment)[0].detail.ends_with("has not come to 3 checks"));
    assert_eq!(compared(run_of(&[Pass]), unfinished(), &[]).exit, Exit::Failed);
}

#[test]
fn a_regression_makes_that_devices_verdict_no() {
    let assessment = compared(run_of(&[Pass, Pass]), run_of(&[Pass, Skip]), &[]);
    assert_eq!(assessment.verdicts[0].reasons, ["since the baseline: pass that is now skipped (1)"]);
    assert_eq!(
        [assessment.verdicts[0].verdict, assessment.verdicts[1].verdict],
        [Verdict::DoNotRollOut, Verdict::Unknown]
    );
    assert_eq!(assessment.further_failures().len(), 1);
}

#[test]
fn drifts_have_a_size_and_what_got_worst_comes_first() {
    let run = |digest: &str, errors: [Option<(f64, f64, u64)>; 4]| {
        let mut run = run_of(&[Pass; 4]);
        for (entry, error) in run.records.iter_mut().zip(errors) {
            entry.record.output_digest = digest.into();
            entry.record.accuracy = error.map(|(worst, share_of_bound, off)| {
                Box::new(Accuracy {
                    worst,
                    share_of_bound,
                    errors: vec![10 - off, off],
                    unit: "ulp".into(),
                    ..Accuracy::default()
                })
            });
        }
        run
    };
    let old = || run("a", [Some((1.0, 0.6, 2)), Some((1e-7, 0.0005, 1)), None, Some((0.0, 0.0, 0))]);
    let new = || run("b", [Some((2.0, 0.7, 2)), Some((1e-4, 0.5, 9)), Some((3.0, 0.25, 4)), Some((2.5, 0.0, 1))]);
    let assessment = compared(old(), new(), &[]);
    let wanted = [
        "worse: the worst error in absolute terms went from 1.00e-7 to 1.00e-4 (under 0.1% to 50.0% of the bound), and the values that are off from 1 to 9 of 10",
        "worse: the worst error in absolute terms went from 1 to 2 (60.0% to 70.0% of the bound), and the values that are off from 2 to 2 of 10",
        "worse: the worst error in absolute terms went from 0 to 2.5, and the values that are off from 0 to 1 of 10",
        "the worst error in absolute terms is now 3 (25.0% of the bound), and 4 of 10 values are off; the baseline does not keep its errors",
    ];
    let details: Vec<&str> = changes(&assessment).iter().map(|change| change.detail.as_str()).collect();
    assert_eq!(details, wanted.map(|size| format!("still pass, but {size}")));
    assert_eq!(
        compared_with(CompareOptions { fail_on_drift: true, ..Default::default() }, old(), new(), &[]).exit,
        Exit::Failed
    );
}

fn accepting(capability: &str) -> [Waiver; 1] {
    let loss = AcceptedLoss { capability: capability.into(), reason: "unused".into(), link: None };
    [Waiver { excuse: Excuse::Loss(loss), ..waiver(note(Fail)) }]
}

#[test]
fn a_lost_capability_regresses_unless_a_waiver_accepts_it() {
    use ChangeKind::{AcceptedLoss as Accepted, CapabilityChanged as Changed, CapabilityLost as Lost};
    type AddCapability = fn(&mut DeviceInfo);
    let spir: AddCapability = |device| device.extensions = vec!["cl_khr_spir".into()];
    let table: [(AddCapability, &str, &[ChangeKind]); 8] = [
        (spir, "other", &[Lost]),
        (spir, "cl_khr_spir", &[Accepted]),
        (|device| device.extensions = vec!["cl_khr_spir".into(), "cl_khr_fp16".into()], "*spir", &[Lost, Accepted]),
        (|device| (device.fp64, device.extensions) = (true, vec!["cl_khr_fp64".into()]), "fp64", &[Accepted, Accepted]),
        (|device| (device.fp64, device.denormals) = (true, true), "cl_khr_fp64", &[Lost, Accepted]),
        (|device| device.image_formats = vec!["CL_RG/CL_FLOAT".into()], "CL_RG/*", &[Accepted]),
        (|device| device.max_work_group = 1, "other", &[Lost]),
        (|device| (device.local_bytes, device.opencl_version) = (1, "3.0".into()), "other", &[Changed, Changed]),
    ];
    for (add_capability, accepted, wanted) in table {
        let richer = || changed(run_of(&[Pass]), |run| add_capability(&mut run.info.devices[0].info));
        let assessment = compared(richer(), run_of(&[Pass]), &accepting(accepted));
        assert_eq!(
            (&kinds(&assessment)[..], assessment.exit),
            (wanted, Exit::failed_if(wanted.contains(&Lost))),
            "{accepted}"
        );
        let gains = kinds(&compared(run_of(&[Pass]), richer(), &[]));
        assert!(!gains.is_empty() && gains.iter().all(|kind| *kind == Changed));
    }
}

#[test]
fn a_format_that_a_partial_list_leaves_out_is_neither_lost_nor_gained() {
    let listing = |formats: &[&str], has_unlisted_formats: bool| {
        changed(run_of(&[Pass]), |run| {
            let info = &mut run.info.devices[0].info;
            info.images.has_unlisted_formats = has_unlisted_formats;
            info.image_formats = formats.iter().map(|name| name.to_string()).collect();
        })
    };
    let one = ["CL_A/CL_FLOAT"];
    assert_eq!(kinds(&compared(listing(&one, true), listing(&[], false), &[])), [ChangeKind::CapabilityLost]);
    assert_eq!(kinds(&compared(listing(&[], true), listing(&one, false), &[])), []);
    assert_eq!(kinds(&compared(listing(&one, false), listing(&[], true), &[])), []);
}

#[test]
fn an_accepted_loss_covers_the_skips_that_follow_from_it() {
    let table = [(Some("fp64"), Exit::Fine), (Some("cl_khr_fp16"), Exit::Failed), (None, Exit::Failed)];
    for (lacks, exit) in table {
        let old = changed(run_of(&[Pass, Pass]), |run| run.info.devices[0].info.fp64 = true);
        let new = changed(run_of(&[Skip, Pass]), |run| {
            run.records[0].record.reason = "the device has no fp64".into();
            run.records[0].record.lacks = lacks.map(String::from);
        });
        assert_eq!(compared(old, new, &accepting("fp64")).exit, exit, "{lacks:?}");
    }
}

fn timed(workloads: &[(&str, f64)]) -> Run {
    let timing = |&(workload, median_us): &(&str, f64)| BenchRecord {
        workload: workload.into(),
        device: "d".into(),
        median_us,
        interval_us: [median_us; 2],
        ..BenchRecord::default()
    };
    changed(run_of(&[Pass]), |run| run.timings = workloads.iter().map(timing).collect())
}

#[test]
fn timings_slow_down_speed_up_and_vanish() {
    let old = || timed(&[("a", 100.0), ("b", 100.0), ("c", 100.0), ("d", 100.0), ("gone", 1.0)]);
    let new = || timed(&[("a", 111.0), ("b", 109.0), ("c", 90.0), ("d", 92.0)]);
    assert_eq!(kinds(&compared(old(), new(), &[])), [ChangeKind::Vanished, ChangeKind::Slowdown, ChangeKind::Speedup]);
    let untimed = compared(old(), timed(&[]), &[]).comparison.unwrap();
    assert!(
        untimed.changes.is_empty()
            && untimed.notes.len() == 1
            && untimed.notes[0].starts_with("speed was not compared")
    );

    let options = CompareOptions { noise: 10.0, ..CompareOptions::default() };
    let baseline = Baseline::new(old(), &old().info.devices, &options).unwrap();
    let suspects: Vec<bool> = new().timings.iter().map(|timing| baseline.was_faster_than(timing, &options)).collect();
    assert_eq!(suspects, [true, false, false, false]);
}

#[test]
fn only_timings_of_one_run_on_one_machine_are_compared_round_by_round() {
    let slowdowns = |started: &str, machine: &str| {
        let with_rounds = |key: &str, factor: f64| {
            let mut run = timed(&[("a", 100.0)]);
            run.info.devices[0].info.key = key.into();
            run.records[0].record.device = key.into();
            let rounds_us = vec![100.0 * factor; 15];
            run.timings[0] =
                BenchRecord { device: key.into(), rounds_us, is_interleaved: true, ..run.timings[0].clone() };
            run
        };
        let mut new = with_rounds("e", 5.0);
        new.info.started += started;
        new.info.devices[0].machine += machine;
        kinds(&compared(with_rounds("d", 1.0), new, &[])).iter().filter(|kind| **kind == ChangeKind::Slowdown).count()
    };
    // The medians are equal, so only the rounds can show it.
    assert_eq!([slowdowns("", ""), slowdowns("later", ""), slowdowns("", "other")], [1, 0, 0]);
}

#[test]
fn a_comparison_names_the_date_of_its_baseline() {
    let old = changed(run_of(&[Pass]), |run| run.info.started = "2020-02-02".into());
    assert_eq!(compared(old, run_of(&[Pass]), &[]).comparison.unwrap().baseline_date, "2020-02-02");
}
