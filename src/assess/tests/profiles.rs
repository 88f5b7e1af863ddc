use super::*;
use crate::plan::SkipCause;
use crate::record::BenchRecord;

fn under(keys: &str, run: Run) -> Assessment {
    assessed(changed(run, |run| run.info.profile = profile(keys)))
}

#[track_caller]
fn assert_shortfall(assessment: Assessment, reason: &str) {
    let device_verdict = &assessment.verdicts[0];
    let wanted =
        if reason.is_empty() { (Verdict::Qualified, Exit::Fine, 0) } else { (Verdict::NotQualified, Exit::Failed, 1) };
    assert_eq!(
        (device_verdict.verdict, assessment.exit, assessment.further_failures().len()),
        wanted,
        "{:?}",
        device_verdict.reasons
    );
    assert!(
        device_verdict.reasons.len() <= 1 && device_verdict.reasons.concat().contains(reason),
        "{:?}",
        device_verdict.reasons
    );
}

#[test]
fn a_run_must_have_the_profiles_suite_tier_repeats_and_operations() {
    let run = || changed(run_of(&[Pass]), |run| run.info.suite_digest = "abc".into());
    let table = [
        ("required: [lut], tier: quick, repeats: 1", ""),
        ("suite: abc", ""),
        ("suite: xyz", "the profile's `suite` is xyz"),
        ("tier: full", "needs the full tier"),
        ("repeats: 2", "needs 2 repeats"),
        ("required: [clahe]", "clahe is required, but did not run"),
    ];
    for (keys, reason) in table {
        assert_shortfall(under(keys, run()), reason);
    }
    assert_shortfall(under("", changed(run(), |run| run.info.case_paths.push("mine".into()))), "the built-in one");
    let more = changed(run(), |run| (run.info.tier, run.info.repeat) = (crate::case::Tier::Full, 3));
    assert_shortfall(under("repeats: 2", more), "");
}

#[test]
fn a_skip_must_follow_from_an_optional_feature() {
    let table = [
        (SkipCause::OptionalFeature, "", ""),
        (SkipCause::NotApplicable, "", ""),
        (SkipCause::Shortfall, "", "skipped for more than an optional feature (1)"),
        (SkipCause::Shortfall, "may_skip: [lut]", ""),
        (SkipCause::Shortfall, "may_skip: [clahe]", "skipped for more than"),
        (SkipCause::Shortfall, "required: [lut]", "lut may not be skipped"),
        (SkipCause::OptionalFeature, "required: [lut]", "lut may not be skipped, but it has 1 skipped check:"),
    ];
    for (cause, keys, reason) in table {
        assert_shortfall(
            under(keys, changed(run_of(&[Pass, Skip]), |run| run.records[1].record.skip_cause = Some(cause))),
            reason,
        );
    }
}

#[test]
fn a_floor_holds_for_the_best_variant_at_its_size_or_the_largest() {
    let timing = |device: &str, size, mpixels_per_s| BenchRecord {
        workload: "w".into(),
        device: device.into(),
        size,
        mpixels_per_s,
        ..Default::default()
    };
    let timings = [
        timing("d", [9, 1], 900.0),
        timing("d", [4, 4], 100.0),
        timing("d", [4, 4], 500.0),
        timing("reference", [4, 4], 9000.0),
    ];
    let table = [
        ("workload: w, mpixels_per_s: 500", ""),
        ("workload: w, mpixels_per_s: 501", "w reaches 500 Mpixel/s, below the floor of 501"),
        ("workload: w, mpixels_per_s: 800, size: [9, 1]", ""),
        ("workload: w, mpixels_per_s: 1, size: [2, 2]", "was not timed"),
        ("workload: other, mpixels_per_s: 1", "was not timed"),
    ];
    for (floor, reason) in table {
        assert_shortfall(
            under(&format!("floors: [{{{floor}}}]"), changed(run_of(&[Pass]), |run| run.timings = timings.to_vec())),
            reason,
        );
    }
}

#[test]
fn a_shard_is_excused_only_what_other_shards_can_bring() {
    let table = [
        (shard(1, 2), "required: [clahe]", Exit::Fine),
        (shard(1, 2), "floors: [{workload: w, mpixels_per_s: 1}]", Exit::Fine),
        (shard(1, 2), "suite: xyz", Exit::Failed),
        (shard(1, 1), "required: [clahe]", Exit::Failed),
    ];
    for (shard, keys, exit) in table {
        let part = changed(run_of(&[Pass]), |run| (run.info.shard, run.info.devices[0].planned) = (shard, 2));
        let assessment = under(keys, part);
        assert_eq!((assessment.verdicts[0].verdict, assessment.exit), (Verdict::NotQualified, exit), "{keys}");
        assert_eq!(assessment.further_failures().is_empty(), exit == Exit::Fine);
    }
}

#[test]
fn a_profile_needs_a_device() {
    let assessment = under("", changed(run_of(&[]), |run| drop(run.info.devices.remove(0))));
    assert_eq!(assessment.exit, Exit::Failed);
    assert!(assessment.problems[0].starts_with("no device was tested"));
}

#[test]
fn waivers_show_in_the_verdict() {
    for (profile, verdict) in [(None, Verdict::FitToShipWithWaivers), (profile(""), Verdict::QualifiedWithWaivers)] {
        let assessment =
            ask(Question::Run, changed(run_of(&[Pass, Fail]), |run| run.info.profile = profile), &[waiver(note(Fail))]);
        assert_eq!((assessment.verdicts[0].verdict, assessment.exit), (verdict, Exit::Fine));
    }
}
