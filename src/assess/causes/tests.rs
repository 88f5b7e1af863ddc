use super::*;
use crate::record::{Failure, FailureKind, Lanes, Phase, Picture, Place, Status, Symptom, Wrongness};
use crate::store::Meaning;
use crate::store::samples::{device, entry, run_of};

fn passed(id: &str) -> Entry {
    Entry { meaning: Meaning::Ok, ..entry("d", id, Status::Pass) }
}

fn wrong(id: &str, symptom: Symptom) -> Entry {
    let mut entry = entry("d", id, Status::Fail);
    let stage = Some("dst".into());
    entry.record.failures = vec![Failure { stage, symptom: Some(symptom), ..Failure::of_kind(FailureKind::Values) }];
    entry
}

fn ended(id: &str, status: Status, phase: Phase, reason: &str) -> Entry {
    let mut entry = entry("d", id, status);
    entry.record.phase = Some(phase);
    entry.record.error = reason
        .split_once("does not build")
        .map(|(_, log)| crate::record::DriverError::of_build(-11, log.split_once("): ").unwrap().1));
    entry.record.reason = reason.into();
    entry
}

fn showing(wrongness: Wrongness, place: Place) -> Symptom {
    Symptom { wrongness, place, ..Symptom::default() }
}

fn grouped(records: Vec<Entry>) -> Vec<Cause> {
    causes(&Run { records, ..run_of(&[]) })
}

fn headlines(causes: &[Cause]) -> Vec<(usize, String)> {
    causes.iter().map(|cause| (cause.members.len(), cause.sentence())).collect()
}

#[test]
fn the_sentence_tells_what_over_half_of_the_checks_show() {
    let plain = Symptom::default;
    let table = [
        (showing(Wrongness::Unwritten, Place::LastRows), 10, "values are left unwritten, in the last rows"),
        (showing(Wrongness::Other, Place::Borders), 6, "values are wrong, mostly at the borders"),
        (showing(Wrongness::Nan, Place::Borders), 5, "values are wrong"),
        (showing(Wrongness::OffByOne, Place::Scattered), 8, "values are mostly off by one"),
        (Symptom { channels: vec![3], ..plain() }, 9, "values are wrong, in channel 3 only"),
        (
            Symptom { lanes: Some(Lanes { width: 8, wrong: vec![6, 7] }), ..plain() },
            10,
            "values are wrong, in lanes 6 and 7 of every 8",
        ),
    ];
    for (symptom, count, clause) in table {
        let symptom_of = |n| if n < count { symptom.clone() } else { plain() };
        let entries = Vec::from_iter((0..10).map(|n| wrong(&format!("lut/c{n}/plain/strict"), symptom_of(n))));
        assert_eq!(signs::clause(&Vec::from_iter(&entries), false), clause);
    }
}

#[test]
fn no_place_is_named_that_most_checks_do_not_show() {
    let clause = |checks: [(&str, Place); 2]| {
        let entries = checks.map(|(id, place)| wrong(id, showing(Wrongness::Unwritten, place)));
        signs::clause(&Vec::from_iter(&entries), true)
    };
    let on_two_sides = [("lut/a/plain/strict", Place::LastRows), ("lut/b/plain/strict", Place::FirstColumns)];
    assert_eq!(clause(on_two_sides), "values are left unwritten");
    assert_eq!(clause([("builtin/exp/plain/strict", Place::LastColumns); 2]), "values are left unwritten");
}

#[test]
fn one_symptom_joins_operations_and_names_the_building_blocks() {
    let ids = ["lut/a", "lut/b", "sobel/a", "convert/a", "builtin/exp-folded"];
    let off_by_one = |case| wrong(&format!("{case}/plain/strict"), showing(Wrongness::OffByOne, Place::Scattered));
    let causes = grouped(ids.map(off_by_one).into());
    assert_eq!(headlines(&causes), [(5, "Values are off by one.".into())]);
    let parts = causes[0].parts.iter().map(|part| (part.name.as_str(), part.members.len(), part.is_building_block));
    assert_eq!(Vec::from_iter(parts), [("lut", 2, false), ("convert", 1, true), ("exp", 1, true), ("sobel", 1, false)]);
}

#[test]
fn two_bugs_with_no_symptom_are_told_apart_by_what_passing_checks_lack() {
    let mut records = Vec::new();
    for case in ["lut/a", "lut/b", "sobel/a", "sobel/b"] {
        for memory in ["device", "use_host_pointer", "alloc_host_pointer"] {
            for variant in ["plain", "fast", "tiled"] {
                let id = format!("{case}/host.memory={memory}/{variant}/strict");
                let is_wrong = memory == "use_host_pointer" || case.starts_with("sobel") && variant == "fast";
                records.push(if is_wrong { wrong(&id, Symptom::default()) } else { passed(&id) });
            }
        }
    }
    let found = grouped(records);
    assert_eq!(
        Vec::from_iter(found.iter().map(|cause| (cause.members.len(), cause.shared.as_deref().unwrap()))),
        [
            (12, "All have `host.memory=use_host_pointer`. No such check passes."),
            (4, "All have the variant `fast` and the operation `sobel`. No such check passes."),
        ]
    );
}

#[test]
fn what_most_passing_checks_have_too_is_not_named() {
    let fail = |case| wrong(&format!("{case}/plain/strict"), Symptom::default());
    let causes = grouped(vec![fail("lut/a"), fail("lut/b"), passed("lut/c/plain/strict")]);
    assert_eq!((causes.len(), &causes[0].shared), (1, &None));
}

#[test]
fn one_build_error_is_one_group_wherever_it_comes() {
    let refused = |id: &str, line: &str| {
        ended(id, Status::Error, Phase::Build, &format!("{id}.cl does not build (CL_BUILD_PROGRAM_FAILURE): {line}"))
    };
    let causes = grouped(vec![
        refused("lut/a/plain/strict", "error: /tmp/x1.cl:3:9: unknown type name 'half'"),
        refused("sobel/a/plain/strict", "<kernel>:71:2: error: unknown type name 'half'"),
        refused("lut/b/plain/strict", "error: /tmp/x2.cl:3:9: 300 registers are too many"),
        refused("lut/d/plain/strict", "error: /tmp/x3.cl:3:9: 260 registers are too many"),
        refused("lut/f/plain/strict", "error: undefined symbol _Z3dotDhDh"),
        refused("lut/g/plain/strict", "error: undefined symbol _Z3dotDv2_DhS_"),
        refused("lut/e/plain/strict", "error: this is not OpenCL C 2.0"),
        ended("lut/c/plain/strict", Status::Crash, Phase::Build, "the worker died"),
    ]);
    let wanted = [
        (2, "In `lut` and `sobel`, programs do not build: unknown type name 'half'."),
        (2, "In `lut`, programs do not build: … registers are too many."),
        (2, "In `lut`, programs do not build: undefined symbol …."),
        (1, "In `lut`, the process crashes while a program is built."),
        (1, "In `lut`, programs do not build: this is not OpenCL C 2.0."),
    ];
    assert_eq!(headlines(&causes), wanted.map(|(count, text)| (count, text.to_string())));
}

#[test]
fn each_device_has_its_own_groups_and_a_waived_failure_is_in_none() {
    let mut run = run_of(&[Status::Crash; 3]);
    run.records[0].meaning = Meaning::Waived;
    run.info.devices.push(device("e", 1));
    run.records.push(entry("e", "lut/c0/plain/strict", Status::Crash));
    let found = Vec::from_iter(causes(&run).into_iter().map(|cause| (cause.device, cause.members)));
    assert_eq!(found, [("d".into(), vec![1, 2]), ("e".into(), vec![3])]);
}

#[test]
fn the_example_is_one_with_pictures() {
    let mut records = Vec::from(["a", "b", "c"].map(|case| wrong(&format!("lut/{case}/x/y"), Symptom::default())));
    records[1].record.pictures.push(Picture { role: "actual".into(), ..Picture::default() });
    assert_eq!(grouped(records)[0].example, 1);
}

#[test]
fn failures_of_one_built_in_function_are_named_after_it() {
    let ids = ["builtin/exp/lanes=1/plain/default", "builtin/exp-folded/lanes=2/plain/default"];
    let mut records = Vec::from_iter(ids.map(|id| wrong(id, Symptom::default())));
    records.extend(["log", "exp2", "pow"].map(|name| passed(&format!("builtin/{name}/lanes=1/plain/default"))));
    assert!(grouped(records)[0].sentence().contains("`exp`"));
}

#[test]
fn a_feature_tells_something_if_a_tenth_of_its_checks_fail() {
    assert!(features::is_telling(3, 27) && !features::is_telling(3, 28));
}

#[test]
fn a_stage_a_depth_and_a_place_are_told_where_they_mean_something() {
    let sentence = |id: &str, stage: &str, wrongness| {
        let symptom = Symptom { depth: Some(crate::pixels::Depth::U8), ..showing(wrongness, Place::LastRows) };
        let mut entry = wrong(id, symptom);
        entry.record.failures[0].stage = Some(stage.into());
        signs::clause(&[&entry], false)
    };
    let [op, builtin] = ["clahe/a/plain/strict", "builtin/exp/plain/strict"];
    assert_eq!(sentence(op, "dst", Wrongness::Other), "`u8` values are wrong, in the last rows");
    assert_eq!(
        sentence(op, "lut", Wrongness::Zero),
        "`u8` values are wrongly zero, in the last rows, starting in the stage `lut`"
    );
    assert_eq!(sentence(builtin, "exp", Wrongness::Nan), "`u8` values are NaN");
    assert_eq!(sentence(builtin, "exp", Wrongness::Unwritten), "`u8` values are left unwritten");
}

#[test]
fn each_way_to_end_has_its_manner() {
    let manner = |phase, reason| Manner::of(&ended("lut/a/plain/strict", Status::Error, phase, reason));
    assert!(matches!(manner(Phase::Build, "a.cl does not build (CODE): why"), Manner::BuildError(_)));
    assert!(matches!(manner(Phase::Build, "no such kernel"), Manner::Error(_)));
    assert!(Manner::of(&entry("reference", "lut/a/golden", Status::Fail)) == Manner::Golden);
    let unwritten = wrong("lut/a/plain/strict", showing(Wrongness::Unwritten, Place::Scattered));
    assert!(Manner::of(&unwritten) == Manner::Unwritten);
}

#[test]
fn the_example_shows_what_most_of_its_group_shows() {
    let kinds = [Wrongness::Nan, Wrongness::Zero, Wrongness::Zero];
    let entries = kinds.map(|wrongness| wrong("lut/a/plain/strict", showing(wrongness, Place::Scattered)));
    let group = Vec::from_iter(entries.iter().enumerate().map(|(index, entry)| Member { index, entry }));
    assert_eq!(example(&group, "lut"), 1);
}

#[test]
fn what_fails_the_run_comes_first_and_then_the_gravest() {
    let failure = |case: &str, meaning, impact| Entry {
        meaning,
        impact: Some(impact),
        ..wrong(&format!("{case}/plain/strict"), Symptom::default())
    };
    let causes = grouped(vec![
        failure("lut/known", Meaning::KnownFailure, Impact::WrongResults),
        failure("lut/rare1", Meaning::NewFailure, Impact::RareInputs),
        failure("lut/rare2", Meaning::NewFailure, Impact::RareInputs),
        failure("lut/grave", Meaning::WorseFailure, Impact::WrongResults),
    ]);
    assert_eq!(Vec::from_iter(causes.into_iter().map(|cause| cause.members)), [vec![3], vec![1, 2], vec![0]]);
}
