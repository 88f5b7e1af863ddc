use super::recognise::recognise_among;
use super::*;
use crate::plan::{Launch, Plan, Program, Step};
use crate::record::*;

fn device(platform: &str, version: &str) -> DeviceInfo {
    DeviceInfo { platform: platform.into(), driver_version: version.into(), ..DeviceInfo::default() }
}

fn pocl(version: &str) -> DeviceInfo {
    device("Portable Computing Language", version)
}

fn bug(name: &str, keys: &str) -> Bug {
    let head = "sentence: s, impact: wrong_results, clause: c, family: pocl, seen_on: [], check: a/b/c/d";
    let document = Document::parse(name.into(), format!("{{{head}, {keys}}}")).unwrap();
    Bug { name: name.into(), ..document.typed().unwrap() }
}

fn wrong_values(id: &str, differing: usize) -> Record {
    let failure = Failure { stage: Some("dst".into()), differing, ..Failure::of_kind(FailureKind::Values) };
    Record { failures: vec![failure], ..Record::new(id.parse().unwrap(), "d", Status::Fail) }
}

fn with_mismatch(mut record: Record, x: usize, expected: &str, actual: &str) -> Record {
    let mismatch = Mismatch { x, y: 0, channel: 0, expected: expected.into(), actual: actual.into(), allowed: None };
    record.failures[0].first = Some(mismatch.clone());
    record.failures[0].worst = Some(mismatch);
    record
}

fn wrong_calls(calls: &[&WrongCalls]) -> Record {
    let mut record = wrong_values("builtin/f/plain/default", 1);
    record.failures[0].calls = calls.iter().map(|&calls| calls.clone()).collect();
    record
}

fn refused_build(id: &str, log: &str) -> Record {
    let record = Record::new(id.parse().unwrap(), "d", Status::Error);
    Record { error: Some(DriverError::of_build(-11, log)), phase: Some(Phase::Build), log: log.into(), ..record }
}

fn names(bugs: Vec<&Bug>) -> String {
    Vec::from_iter(bugs.iter().map(|bug| bug.name.as_str())).join(" ")
}

fn plan(source: &str, options: &str) -> Plan {
    Plan {
        programs: vec![Program { source: source.into(), options: options.into(), ..Program::default() }],
        steps: vec![Step::Launch(Launch { kernel: "k".into(), ..Launch::default() })],
        ..Plan::default()
    }
}

#[test]
fn every_entry_is_complete_and_its_signatures_are_tight() {
    for bug in load().unwrap() {
        let name = &bug.name;
        assert!(bug.family.name().starts_with(name.split('-').next().unwrap()), "{name}");
        assert!(bug.impact != Impact::Formality && !bug.seen_on.is_empty() && !bug.sentence.ends_with('.'), "{name}");
        assert!(bug.link.iter().all(|link| link.starts_with("https://")), "{name}");
        assert!(!bug.signatures.is_empty() || !bug.calls.is_empty(), "{name}");
        assert!(bug.construct.is_some() || (bug.evidence.is_empty() && bug.workaround.is_none()), "{name}");
        for signature in &bug.signatures {
            let says_how = match signature.error {
                Some(manner::ErrorPattern::Build) => signature.log.is_some(),
                Some(manner::ErrorPattern::Signal(_) | manner::ErrorPattern::Timeout) => signature.phase.is_some(),
                Some(_) => true,
                None => {
                    !signature.output_digests.is_empty() || signature.most_wrong.is_some() || signature.rule.is_some()
                }
            };
            assert!(says_how && !signature.checks.is_empty(), "{name}");
        }
    }
}

#[test]
fn a_signature_must_account_for_all_of_a_failure() {
    let bugs = [
        bug("counted", "signatures: [{checks: [a/counted/*], most_wrong: 5}]"),
        bug("exact", "varies: true, signatures: [{checks: [a/exact/*], output_digests: [ab]}]"),
        bug("crash", "signatures: [{checks: [a/*], error: {signal: 11}, phase: run}]"),
        bug("build", "signatures: [{checks: [a/*], error: build, log: no images}]"),
    ];
    let counted = wrong_values("a/counted/p/m", 5);
    let exact = Record { output_digest: "ab".into(), ..wrong_values("a/exact/p/m", 9) };
    let build = refused_build("a/b/p/m", "error: no images");
    let crash = Record { error: Some(DriverError::Signal(11)), phase: Some(Phase::Run), ..build.clone() };
    let with = |record: &Record, failure| Record {
        failures: [record.failures.clone(), vec![failure]].concat(),
        ..record.clone()
    };
    let table = [
        (counted.clone(), "counted"),
        (wrong_values("a/counted/p/m", 6), ""),
        (wrong_values("a/other/p/m", 5), ""),
        (with(&counted, counted.failures[0].clone()), ""),
        (Record { status: Status::Flaky, ..counted }, ""),
        (exact.clone(), "exact"),
        (Record { status: Status::Flaky, ..exact.clone() }, "exact"),
        (Record { output_digest: "cd".into(), ..exact.clone() }, ""),
        (with(&exact, Failure::of_kind(FailureKind::StrayWrite)), ""),
        (crash.clone(), "crash"),
        (Record { phase: Some(Phase::Build), ..crash.clone() }, ""),
        (Record { error: Some(DriverError::Signal(6)), ..crash }, ""),
        (Record { log: String::new(), ..build }, "build"),
        (refused_build("a/b/p/m", "error: no doubles"), ""),
    ];
    for (row, (record, wanted)) in table.iter().enumerate() {
        assert_eq!(names(recognise_among(bugs.iter(), record)), *wanted, "row {row}");
    }
}

#[test]
fn bugs_and_formalities_share_out_a_functions_wrong_calls() {
    let bugs = [
        bug("near_one", "calls: [{functions: [exp*], x_between: [1, 2], most_ulps: 1000, most_wrong: 2}]"),
        bug("nan", "calls: [{functions: [exp], extreme: [nan], got: [ordinary]}]"),
    ];
    let near_one = WrongCalls::ordinary("exp");
    let of_kind = |kind| WrongCalls { kind, x_range: [9.0; 2], ..near_one.clone() };
    let nan = of_kind(WrongCallKind { extreme: Magnitude::Nan, ..near_one.kind });
    let formality = of_kind(WrongCallKind { formality: Some(Formality::SignOfZero), ..near_one.kind });
    let table = [
        (wrong_calls(&[&near_one]), "near_one"),
        (wrong_calls(&[&near_one, &nan, &formality]), "near_one nan"),
        (wrong_calls(&[&near_one, &near_one, &near_one]), ""),
        (wrong_calls(&[&WrongCalls { ulps: 1001.0, ..near_one.clone() }]), ""),
        (wrong_calls(&[&nan, &WrongCalls { x_range: [1.0, 3.0], ..near_one.clone() }]), ""),
        (wrong_calls(&[&WrongCalls { got: [Magnitude::Ordinary, Magnitude::Zero].into(), ..nan.clone() }]), ""),
        (wrong_calls(&[&WrongCalls::ordinary("log")]), ""),
        (wrong_calls(&[]), ""),
    ];
    for (row, (record, wanted)) in table.iter().enumerate() {
        assert_eq!(names(recognise_among(bugs.iter(), record)), *wanted, "row {row}");
        assert!(!is_formality(record), "row {row}");
    }
    assert!(is_formality(&wrong_calls(&[&formality])));
}

#[test]
fn the_conversion_of_nan_is_a_formality_only_if_the_other_values_are_right() {
    let record =
        |differing, x| with_mismatch(wrong_values("convert/nan_saturates_to_zero/p/m", differing), x, "0", "1");
    assert_eq!([record(1, 0), record(2, 0), record(1, 1)].map(|record| is_formality(&record)), [true, false, false]);
}

#[test]
fn a_bug_is_recognised_on_any_version_of_its_family_only() {
    let log = "error: use of undeclared identifier 'read_imageui'";
    let record = refused_build("custom/image_functions_in_opencl_c_1_2/custom/default", log);
    for version in ["3.1", "7.1", "12.0"] {
        assert_eq!(names(recognise(&pocl(version), &record)), "pocl-no-image-functions-in-opencl-c-1-2");
    }
    assert_eq!(names(recognise(&device("rusticl", "7.1"), &record)), "");
    assert_eq!(names(recognise(&pocl("7.1"), &refused_build("custom/mine/custom/default", log))), "");
}

#[test]
fn a_hint_needs_the_construct_and_evidence_in_the_failure() {
    let rusticl = device("rusticl", "25.0");
    let got = |actual| with_mismatch(wrong_values("custom/a/custom/default", 1), 0, "70000", actual);
    let hint = |source, actual| names(hints(&rusticl, &plan(source, ""), &got(actual)));
    assert_eq!(hint("kernel void k() { for (;;); }", "65535"), "rusticl-loops-end-after-65535-iterations");
    assert_eq!(hint("kernel void k() { for (;;); }", "69999"), "");
    assert_eq!(hint("kernel void k() { /* for (;;); */ }", "65535"), "");
    assert_eq!(hint("kernel void k() {} kernel void other() { for (;;); }", "65535"), "");
}

#[test]
fn only_the_suites_own_kernels_get_a_workaround_and_only_where_it_may_be_needed() {
    let options = |version, is_of_suite: bool| {
        let mut plan = plan("kernel void k() { read_imagef(); }", "-cl-std=CL1.2");
        plan.suite_programs.extend(is_of_suite.then_some(0));
        work_around(&pocl(version), &mut plan);
        plan.programs.remove(0).options
    };
    assert_eq!(options("8.0", true), "-cl-std=CL1.2 -D__opencl_c_images");
    assert_eq!([options("8.0", false), options("3.1+debian", true)], ["-cl-std=CL1.2"; 2]);
}
