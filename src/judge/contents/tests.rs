use super::*;
use crate::pixels::{Input, Shape};

const GUARD: usize = 8;
const SHAPE: Shape = Shape { width: 3, height: 3, channels: 1, depth: Depth::U16 };
/// Rows of 6 bytes start at 4, 14 and 24.
const PADDED: Layout = Layout { shape: SHAPE, offset: 4, pitch: 10 };
const CORNER: Rect = Rect { x: 2, y: 2, width: 1, height: 1 };

fn counting() -> Image {
    Image::from_numbers(SHAPE, |index| index as f64)
}

fn point_data() -> PointData {
    let mut point_data = PointData {
        inputs: [("a".to_string(), Input { parent: counting(), roi: CORNER })].into(),
        input_digest: String::new(),
        stages: Vec::new(),
        awaits_answers: true,
        starts: Images::new(),
        note: None,
        not_judged: None,
    };
    point_data.set_answers([("a".to_string(), counting())].into());
    point_data
}

fn plan(roles: &[Role]) -> Plan {
    let memory = |role: &Role| {
        let bytes = match role {
            Role::Input { layout, .. } | Role::Stage { layout, .. } => layout.buffer_bytes(),
            _ => 4,
        };
        Memory { name: "a".into(), role: role.clone(), bytes, guard: GUARD, texture: None }
    };
    Plan { memory: roles.iter().map(memory).collect(), ..Plan::default() }
}

fn stage(written: Option<Rect>) -> Role {
    Role::Stage { layout: PADDED, written }
}

fn stage_at_start(point_data: &PointData, written: Option<Rect>, salt: u64) -> Vec<u16> {
    let plan = plan(&[Role::Scratch, stage(written)]);
    stages(&plan, &before(&plan, point_data, salt))["a"].values().to_vec()
}

#[test]
fn inputs_and_constants_lie_between_their_guard_bands() {
    let cropped = Role::Input { layout: Layout::tight(SHAPE.with_size(1, 1)), cropped: true };
    let plan = plan(&[Role::Input { layout: PADDED, cropped: false }, cropped, Role::Constant(vec![0, 1, 2, 3])]);
    let contents = before(&plan, &point_data(), 0);
    assert_eq!(Vec::from_iter(contents.iter().map(|bytes| bytes.len())), [46, 18, 20]);
    assert_eq!(PADDED.read(&contents[0][GUARD..]), counting());
    assert_eq!(contents[1][GUARD..][..2], [8, 0]);
    assert_eq!(contents[2][GUARD..][..4], [0, 1, 2, 3]);
    assert!(stages(&plan, &contents).is_empty());
}

#[test]
fn random_poison_has_every_byte_but_zero_and_is_shared_by_no_two_objects_or_salts() {
    let all: Vec<u8> = (0..20).flat_map(|id| random_poison(TILE_BYTES, id, 7)).collect();
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(all.clone())), Vec::from_iter(1..=255));
    let runs: std::collections::HashSet<&[u8]> = all.windows(8).collect();
    assert_eq!(runs.len(), all.len() - 7);
    assert_ne!(random_poison(8, 0, 7), random_poison(8, 0, 7 + OUTPUT_POISONS));
    assert_eq!(random_poison(2 * TILE_BYTES + 1, 0, 7).len(), 2 * TILE_BYTES + 1);
}

#[test]
fn a_stage_is_poisoned_where_it_is_to_be_written() {
    assert_eq!(stage_at_start(&point_data(), None, 0), Vec::from_iter(0x8000..0x8009));
    assert_eq!(stage_at_start(&point_data(), Some(CORNER), 1), [0, 1, 2, 3, 4, 5, 6, 7, 0x8009]);
}

#[test]
fn a_stage_that_starts_as_an_input_is_not_poisoned() {
    let mut point_data = point_data();
    point_data.starts.insert("a".into(), Image::from_numbers(SHAPE, |_| 5.0));
    assert_eq!(stage_at_start(&point_data, None, 0), [5; 9]);
}

#[test]
fn poison_is_far_from_the_expected_value_and_changes_with_the_salt() {
    use Depth::*;
    let poison = |depth, expected: f64, salt| {
        distant_poison(&Image::from_numbers(Shape::new(1, 1, 1, depth), |_| expected), salt)
    };
    let table = [
        (U8, 3.0, 0x81),
        (I8, -1.0, 0x7d),
        (U16, 65535.0, 0x7ffd),
        (I16, 0.0, 0x8002),
        (U32, 1.0, 0x8000_0003),
        (I32, -1.0, 0x7fff_fffd),
        (U64, 0.0, 0x8000_0000_0000_0002),
        (I64, -1.0, 0x7fff_ffff_ffff_fffd),
        (F16, 1.0, 0x7ee2),
        (F16, f64::NAN, 0x7ae2),
        (F32, f64::INFINITY, 0x7fed_bee2),
        (F32, f64::NAN, 0x70ad_bee2),
        (F64, 0.0, 0x7ffd_bee0_0000_0002),
        (F64, f64::NAN, 0x70ad_bee0_0000_0002),
    ];
    for (depth, expected, bits) in table {
        let first = poison(depth, expected, 2);
        assert_eq!(first.bits(0), bits, "{depth} {expected}");
        assert_eq!(first.number(0).is_nan(), depth.is_float() && !expected.is_nan());
        assert_ne!(first, poison(depth, expected, 3));
        assert_eq!(first, poison(depth, expected, 2 + OUTPUT_POISONS));
    }
}

#[test]
fn only_scratch_and_the_written_pixels_of_a_stage_are_writable() {
    let writable_of = |role| Vec::from_iter(writable(&plan(&[role]).memory[0]).iter().map(|it| (it.start, it.end)));
    assert_eq!(writable_of(Role::Scratch), [(8, 12)]);
    assert_eq!(writable_of(stage(None)), [(12, 18), (22, 28), (32, 38)]);
    assert_eq!(writable_of(stage(Some(CORNER))), [(36, 38)]);
    assert_eq!(writable_of(stage(Some(Rect { x: 1, y: 0, width: 2, height: 1 }))), [(14, 18)]);
    assert_eq!(writable_of(Role::Constant(vec![0; 4])), []);
    assert_eq!(writable_of(Role::Input { layout: PADDED, cropped: false }), []);
}

/// What is said when `bytes` of the second memory object change from 0x01 to 0xff.
fn after_writing(role: Role, bytes: &[usize]) -> Option<String> {
    let plan = plan(&[Role::Scratch, role]);
    let before = Vec::from_iter(plan.memory.iter().map(|memory| Bytes::from(vec![1; memory.guarded_bytes()])));
    let mut after = before.clone();
    for &byte in bytes {
        after[1][byte] = 0xff;
    }
    trespass(&plan, &before, &after).map(|stray| stray.reason)
}

#[test]
fn a_stray_write_is_named_by_its_place() {
    let table = [
        (stage(None), 0, "the guard band before `a`, 8 bytes ahead of its start"),
        (stage(None), 5, "the guard band before `a`, 3 bytes ahead of its start"),
        (stage(None), 8, "the padding before the first pixel of `a`, at byte 0"),
        (stage(None), 11, "the padding before the first pixel of `a`, at byte 3"),
        (stage(None), 18, "the row padding of `a`, at byte 6 of row 0"),
        (stage(None), 31, "the row padding of `a`, at byte 9 of row 1"),
        (stage(None), 38, "the guard band after `a`, at byte 1 past its end"),
        (stage(None), 45, "the guard band after `a`, at byte 8 past its end"),
        (stage(Some(CORNER)), 35, "pixels outside the result in `a`, at byte 3 of row 2"),
        (Role::Scratch, 12, "the guard band after `a`, at byte 1 past its end"),
        (Role::Constant(vec![0; 4]), 11, "the read-only input `a`, at byte 3"),
    ];
    for (role, byte, place) in table {
        let said = format!("a stray write changed {place}: 0x01 became 0xff (bytes changed: 1)");
        assert_eq!(after_writing(role, &[byte]), Some(said));
    }
}

#[test]
fn writes_to_pixels_are_neither_stray_nor_counted() {
    assert_eq!(after_writing(stage(None), &[12, 17, 22, 37]), None);
    assert!(after_writing(stage(None), &[12, 19, 20, 40]).unwrap().ends_with("(bytes changed: 3)"));
}
