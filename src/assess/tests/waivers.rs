use super::*;
use crate::record::Phase;
use crate::store::Meaning;

/// One check, with three wrong values.
fn wrong_values() -> Run {
    changed(run_of(&[Fail]), |run| {
        let record = &mut run.records[0].record;
        record.failures = failure(FailureKind::Values);
        record.output_digest = "aa".into();
        record.reason = "3 values differ".into();
    })
}

fn is_excused(run: Run, waivers: &[Waiver]) -> bool {
    ask(Question::Run, run, waivers).exit == Exit::Fine
}

#[test]
fn a_waiver_excuses_only_the_failure_that_it_describes() {
    let any = || note(Fail);
    let table = [
        (any(), true),
        (note(Crash), false),
        (WaiverNote { id: "lut/c1/*".into(), ..any() }, false),
        (WaiverNote { kind: Some(FailureKind::Values), ..any() }, true),
        (WaiverNote { kind: Some(FailureKind::StrayWrite), ..any() }, false),
        (WaiverNote { output_digests: vec!["bb".into(), "aa".into()], ..any() }, true),
        (WaiverNote { output_digests: vec!["bb".into()], ..any() }, false),
        (WaiverNote { most_differing: Some(3), ..any() }, true),
        (WaiverNote { most_differing: Some(2), ..any() }, false),
        (WaiverNote { message: Some("* values differ".into()), ..any() }, true),
        (WaiverNote { message: Some("values".into()), ..any() }, false),
        (WaiverNote { phase: Some(Phase::Build), ..any() }, false),
    ];
    for (note, wanted) in table {
        assert_eq!(is_excused(wrong_values(), &[waiver(note.clone())]), wanted, "{note:?}");
    }
    let crash = changed(run_of(&[Crash]), |run| run.records[0].record.phase = Some(Phase::Build));
    assert!(is_excused(crash, &[waiver(WaiverNote { phase: Some(Phase::Build), ..note(Crash) })]));
}

#[test]
fn a_waiver_is_for_its_own_device_and_version() {
    let table = [
        ("D", None, true),
        ("name of *", None, true),
        ("acme", Some("1.2"), true),
        ("acme", Some("1"), false),
        ("e", None, false),
    ];
    for (device, version, wanted) in table {
        let waiver = Waiver { device: device.into(), driver_version: version.map(String::from), ..waiver(note(Fail)) };
        assert_eq!(is_excused(wrong_values(), &[waiver]), wanted, "{device} {version:?}");
    }
}

#[test]
fn no_waiver_speaks_for_the_reference_or_an_untried_check() {
    let all = |status| [Waiver { device: "*".into(), ..waiver(note(status)) }];
    assert!(!is_excused(
        changed(run_of(&[Pass]), |run| run.records.push(entry("reference", "lut/c0/golden", Fail))),
        &all(Fail)
    ));
    assert!(!is_excused(changed(run_of(&[Error]), |run| run.records[0].record.abandoned = true), &all(Error)));
}

#[test]
fn the_waiver_that_fits_is_found_among_others_and_stays_with_the_record() {
    let first = ask(Question::Run, wrong_values(), &[waiver(note(Crash)), waiver(note(Fail))]);
    let used = &first.verdicts[0].waivers[0];
    assert_eq!((used.excused, Vec::from_iter(&used.kinds)), (1, vec![&"values".to_string()]));
    assert!(is_excused(first.run, &[]));
}

#[test]
fn most_differing_counts_the_wrong_values_of_all_outputs() {
    let two_outputs =
        changed(wrong_values(), |run| run.records[0].record.failures.extend(failure(FailureKind::Values)));
    let at_most = |most| [waiver(WaiverNote { most_differing: Some(most), ..note(Fail) })];
    assert!(!is_excused(two_outputs.clone(), &at_most(3)));
    assert!(is_excused(two_outputs, &at_most(6)));
}

#[test]
fn a_stored_meaning_counts_for_nothing() {
    assert!(!is_excused(changed(wrong_values(), |run| run.records[0].meaning = Meaning::Waived), &[]));
}

#[test]
fn a_waiver_is_called_unneeded_or_idle_only_by_a_whole_run() {
    type Change = fn(&mut Run);
    let table: [(&[Status], Change, usize, usize); 5] = [
        (&[Pass, Pass], |_| {}, 1, 1),
        (&[Fail, Pass], |_| {}, 0, 1),
        (&[Pass, Skip], |_| {}, 0, 1),
        (&[Pass], |run| run.info.filters.push("c0".into()), 0, 0),
        (&[Pass], |run| run.info.devices[0].planned = 2, 0, 0),
    ];
    let elsewhere = || waiver(WaiverNote { id: "clahe/*".into(), ..note(Fail) });
    let waivers = [waiver(note(Fail)), elsewhere()];
    for (statuses, change, unneeded, idle) in table {
        let assessment = ask(Question::Run, changed(run_of(statuses), change), &waivers);
        assert_eq!(assessment.verdicts[0].unneeded_waivers, vec!["lut/*"; unneeded]);
        assert_eq!(
            assessment.run.info.warnings,
            vec!["the waiver for `clahe/*` matches no check of this run on d"; idle]
        );
    }
}

#[test]
fn a_use_belongs_to_the_waivers_with_its_reason_and_link() {
    let assessment = ask(Question::Run, wrong_values(), &[waiver(note(Fail))]);
    let records = Vec::from_iter(&assessment.run.records);
    let used = &crate::assess::waivers::uses(&records)[0];
    assert!(used.is_of(&note(Fail)));
    assert!(!used.is_of(&WaiverNote { reason: "another".into(), ..note(Fail) }));
    assert!(!used.is_of(&WaiverNote { link: Some("https://example.com".into()), ..note(Fail) }));
}
