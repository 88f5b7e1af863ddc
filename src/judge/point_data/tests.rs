use super::*;
use crate::case::{Suite, snapshot};
use crate::plan::DeviceInfo;
use crate::registry::Registry;
use tempfile::TempDir;

const KERNEL: &str = "kernel: {source: '', launches: [{name: k, global: [1], args: [src, dst]}]}";
const INPUT: &str = "inputs: {src: {depth: u8, values: [1, 2, 3], roi: [1, 0, 2, 1]}}";
const OUTPUT: &str = "outputs: {dst: {like: src}}";

/// The only point of the case that has these keys, and the folder that it is in.
fn load(keys: &[&str]) -> (Point, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.yaml"), format!("cases: [{{name: a, {}}}]", keys.join(", "))).unwrap();
    (Suite::load(&[folder.path().into()], &Registry::default()).unwrap().cases[0].point(0), folder)
}

fn point_data(keys: &[&str]) -> PointData {
    PointData::new(&load(keys).0).unwrap()
}

fn dst(point_data: &PointData) -> &[u8] {
    point_data.expected("dst").bytes()
}

#[test]
fn an_operation_gives_the_answers_even_beside_known_ones() {
    let point_data =
        point_data(&[INPUT, "op: box_filter, params: {ksize: [1, 1]}, expect: {dst: {depth: u8, values: [9, 9]}}"]);
    assert_eq!((dst(&point_data), point_data.awaits_answers), (&[2, 3][..], false));
}

#[test]
fn known_answers_are_cropped_to_their_region() {
    let point_data = point_data(&[INPUT, KERNEL, "expect: {dst: {depth: u8, values: [7, 8, 9], roi: [1, 0, 2, 1]}}"]);
    assert_eq!((dst(&point_data), point_data.awaits_answers), (&[8, 9][..], false));
    assert_eq!(point_data.images()["dst"].bytes(), [8, 9]);
}

#[test]
fn a_point_that_waits_for_a_device_or_is_skipped_has_placeholders() {
    for judge in ["agree_with: other", "expect: snapshot, skip: it does not repeat"] {
        let mut point_data = point_data(&[INPUT, OUTPUT, KERNEL, judge]);
        assert_eq!((dst(&point_data), point_data.awaits_answers), (&[0, 0][..], true));
        point_data.set_answers([("dst".to_string(), point_data.inputs["src"].cropped())].into());
        assert_eq!((dst(&point_data), point_data.awaits_answers), (&[2, 3][..], false));
    }
}

#[test]
fn a_snapshot_gives_the_answers_and_says_where_it_is_from() {
    let (point, _folder) = load(&[INPUT, OUTPUT, KERNEL, "expect: snapshot"]);
    assert!(PointData::new(&point).is_err());
    let device = DeviceInfo { key: "old-gpu".into(), ..DeviceInfo::default() };
    let outputs = [("dst".to_string(), Image::from_bytes(point.outputs["dst"].shape, &[5, 6]))];
    snapshot::save(&point, &device, &outputs.into()).unwrap();
    let point_data = PointData::new(&point).unwrap();
    assert_eq!((dst(&point_data), point_data.awaits_answers), (&[5, 6][..], false));
    assert!(point_data.note.unwrap().contains("old-gpu"));
}

#[test]
#[cfg(unix)]
fn a_reference_command_is_given_the_region_and_gives_the_answers() {
    let (point, _folder) = load(&[INPUT, OUTPUT, KERNEL, "reference: {command: [sh, -c, 'cp $0/src.npy $0/dst.npy']}"]);
    assert_eq!(dst(&PointData::new(&point).unwrap()), [2, 3]);
}

#[test]
fn an_output_starts_as_the_bytes_of_an_inputs_region() {
    let point_data =
        point_data(&[INPUT, KERNEL, "agree_with: other, outputs: {dst: {starts_as: src, depth: u16, size: [1, 1]}}"]);
    assert_eq!(point_data.starts["dst"].values::<u16>(), [0x0302]);
}

#[test]
fn denormals_are_needed_where_an_input_or_an_answer_has_one_that_is_computed_with() {
    let needs = |keys: &[&str]| {
        let (point, _folder) = load(keys);
        PointData::new(&point).unwrap().needs_denormals(&point)
    };
    let floats = |key: &str, name: &str, value: &str| format!("{key}: {{{name}: {{depth: f32, values: [{value}]}}}}");
    for (input, answer, is_needed) in [("1", "1", false), ("1e-40", "1", true), ("1", "1e-40", true)] {
        assert_eq!(needs(&[&floats("inputs", "src", input), &floats("expect", "dst", answer), KERNEL]), is_needed);
    }
    let table = "table: {pattern: denormals, size: [256, 1], depth: f32}";
    assert!(!needs(&[&format!("op: lut, inputs: {{src: {{pattern: noise, size: [4, 4]}}, {table}}}")]));
}
