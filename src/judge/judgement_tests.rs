//! What a judgement makes of each thing that a device can do to a plan's memory.

use super::{Execution, Judgement, PointData, contents, judge};
use crate::case::Suite;
use crate::plan::{Bytes, DeviceInfo, Facts, Job, Outcome, Rerun, Role};
use crate::record::{FailureKind, Status};

const COPY: &str = "{name: a, inputs: {src: {values: [[1, 2], [3, 4]], depth: u8}}, expect: {dst: {values: [[1, 2], [3, 4]], depth: u8}}, \
    kernel: {source: k, launches: [{name: k, global: [4], args: [src, dst]}]}";
const CORNERS: &str = "{name: a, op: corner_harris, inputs: {src: {pattern: noise, size: [8, 8]}}, variants: [plain]";
const FLOAT_BOX: &str = "{name: a, op: box_filter, inputs: {src: {pattern: noise, size: [4, 4], depth: f32}}, params: {ksize: [3, 3]}, variants: [plain]";

/// A plan whose every stage has come out as the reference's.
struct Scene {
    job: Job,
    outcome: Outcome,
    finding: Option<&'static str>,
}

impl Scene {
    /// From the object's first byte to the end of the guard band after it.
    fn bytes(&mut self, name: &str) -> &mut [u8] {
        let index = self.job.plan.memory.iter().position(|memory| memory.name == name).unwrap();
        &mut self.outcome.contents[index][self.job.plan.memory[index].guard..]
    }

    fn leave_poison_in_dst(&mut self, at: usize) {
        let at = self.job.plan.memory[1].guard + at;
        self.outcome.contents[1][at] = self.job.contents[1][at];
    }
}

fn judged(case: &str, more: &str, spoil: impl FnOnce(&mut Scene)) -> Judgement {
    let point = Suite::of_cases(&[format!("{case}, {more}}}")]).cases[0].point(0);
    let point_data = PointData::new(&point).unwrap();
    let check = point.checks().next().unwrap();
    let image_formats = vec!["CL_R/CL_UNORM_INT8".into()];
    let device = DeviceInfo { image_formats, max_image_size: [8, 8], ..DeviceInfo::roomy() };
    let plan = check.plan(&device, &Facts::default()).unwrap();
    let before = contents::before(&plan, &point_data, 0);
    let mut after: Vec<Bytes> = before.clone();
    for (memory, bytes) in plan.memory.iter().zip(&mut after) {
        if let Role::Stage { layout, .. } = memory.role {
            layout.write(point_data.expected(&memory.name), &mut bytes[memory.guard..]);
        }
    }
    let outcome = Outcome { contents: after, ..Outcome::default() };
    let mut scene = Scene { job: Job { plan, contents: before, timing: None }, outcome, finding: None };
    spoil(&mut scene);
    judge(Execution {
        check,
        point_data: &point_data,
        device: &device,
        job: &scene.job,
        outcome: &scene.outcome,
        finding: scene.finding,
    })
}

fn kind(judgement: &Judgement) -> Option<FailureKind> {
    judgement.failures().next().map(|failure| failure.kind)
}

#[test]
fn each_misdeed_has_its_kind_and_the_gravest_names_the_failure() {
    type Damage = fn(&mut Scene);
    let gravest_first: [(FailureKind, Damage); 6] = [
        (FailureKind::UndefinedBehaviour, |scene| scene.finding = Some("a race")),
        (FailureKind::StrayWrite, |scene| scene.bytes("dst")[4] = 0),
        (FailureKind::HostOverrun, |scene| {
            scene.outcome.host_overrun = Some(crate::plan::StrayWrite { reason: "overrun".into(), bytes: 1 })
        }),
        (FailureKind::ApiRule, |scene| scene.outcome.broken_api_rule = Some("a rule".into())),
        (FailureKind::Values, |scene| scene.bytes("dst")[0] = 9),
        (FailureKind::EventTimes, |scene| scene.job.plan.judges_event_times = true),
    ];
    assert_eq!(judged(COPY, "", |_| {}).status(), Status::Pass);
    for (index, (wanted, _)) in gravest_first.iter().enumerate() {
        let judgement = judged(COPY, "", |scene| gravest_first[index..].iter().for_each(|(_, damage)| damage(scene)));
        assert_eq!((judgement.status(), kind(&judgement)), (Status::Fail, Some(*wanted)));
        assert_eq!(judgement.reason().matches("; also ").count(), 5 - index);
        assert_eq!(
            judgement.failures().map(|failure| failure.differing).sum::<usize>(),
            usize::from(*wanted != FailureKind::EventTimes)
        );
    }
}

#[test]
fn a_stray_write_is_counted_in_all_memory() {
    let judgement = judged(COPY, "", |scene| {
        scene.bytes("dst")[4..6].fill(0);
        scene.bytes("src")[100] = 0;
    });
    assert_eq!(Vec::from_iter(judgement.failures().map(|failure| failure.stray_bytes)), [Some(3)]);
}

#[test]
fn a_normalised_read_just_past_its_bound_fails_with_a_lesser_impact() {
    use crate::record::Impact::*;
    let case = "{name: a, op: image_load, inputs: {src: {values: [[51, 255]], depth: u8}}, params: {order: r, type: unorm8}, variants: [plain]";
    // 0.2 is 13421772.8 steps of 2^-26, and 2 FLT_EPSILON of it are 3.2 steps.
    let table = [
        (0, 1, None),
        (0, 2, Some(RareInputs)),
        (0, -3, Some(RareInputs)),
        (0, 4, Some(WrongResults)),
        (4, -1, Some(WrongResults)),
    ];
    for (index, steps, wanted) in table {
        let judgement = judged(case, "", |scene| {
            let value = &mut scene.bytes("dst")[4 * index..][..4];
            let bits = bytemuck::pod_read_unaligned::<i32>(value) + steps;
            value.copy_from_slice(&bits.to_le_bytes());
        });
        assert_eq!(judgement.failures().next().map(|failure| failure.impact()), wanted, "{index} {steps}");
    }
}

#[test]
fn the_timed_passes_must_be_right_too() {
    let with_rerun = |error: u8| {
        judged(COPY, "tolerance: {abs: 1}", |scene| {
            let right = scene.outcome.contents.clone();
            scene.bytes("dst")[0] += error;
            let contents = std::mem::replace(&mut scene.outcome.contents, right);
            scene.outcome.reruns.push(Rerun { label: "later".into(), contents });
        })
    };
    assert_eq!(with_rerun(1).status(), Status::Pass);
    assert!(with_rerun(2).reason().starts_with("later: `dst`: 1 of 4 values differ"));
}

#[test]
fn wrong_values_are_called_unwritten_only_if_most_are_poison_twice() {
    let spoiled = |poisoned: &[usize], wrong: usize| {
        judged(COPY, "", |scene| {
            poisoned.iter().for_each(|at| scene.leave_poison_in_dst(*at));
            scene.bytes("dst")[..wrong].fill(9);
        })
    };
    let reason = |wrong: usize, poisoned_again: &[usize]| {
        let mut judgement = spoiled(&[2, 3], wrong);
        judgement.confirm_written(&spoiled(poisoned_again, wrong));
        judgement.reason()
    };
    assert!(reason(1, &[2, 3]).contains("2 values were left unwritten"));
    assert!(!reason(2, &[2, 3]).contains("unwritten"));
    assert!(!reason(1, &[]).contains("unwritten"), "they were equal to their poison by chance");
}

#[test]
fn each_wrong_output_has_a_failure_and_so_has_the_first_wrong_stage() {
    let stages = |case: &str, names: &[&str]| {
        let judgement = judged(case, "", |scene| names.iter().for_each(|name| scene.bytes(name)[0] ^= 1));
        Vec::from_iter(judgement.failures().map(|failure| (failure.stage.clone().unwrap(), failure.is_intermediate)))
    };
    let sobel = "{name: a, op: sobel, inputs: {src: {pattern: noise, size: [4, 4]}}, variants: [plain]";
    assert_eq!(stages(sobel, &["dx", "dy"]), [("dx".into(), false), ("dy".into(), false)]);
    assert_eq!(stages(CORNERS, &["dx", "dy", "dst"]), [("dx".into(), true), ("dst".into(), false)]);
}

#[test]
fn what_is_poison_twice_was_never_written() {
    let leaving = |at: &[usize]| {
        judged(COPY, "tolerance: {abs: 255}", |scene| at.iter().for_each(|at| scene.leave_poison_in_dst(*at)))
    };
    let mut first = leaving(&[1, 2, 3]);
    assert_eq!((first.status(), &first.suspects["dst"]), (Status::Pass, &vec![1, 2, 3]));
    first.confirm_written(&leaving(&[0]));
    assert_eq!(first.status(), Status::Pass);
    first.confirm_written(&leaving(&[0, 2, 3]));
    assert_eq!(first.reason(), "`dst`: 2 values were left unwritten; first at x=0 y=1 c=0");
    assert!(leaving(&[]).suspects.is_empty());
}

#[test]
fn the_first_wrong_stage_is_named_unless_a_tolerance_speaks_of_the_outputs_alone() {
    let spoil = |scene: &mut Scene| {
        scene.bytes("dx")[0] ^= 1;
        scene.bytes("dst")[0] ^= 1;
    };
    let stage = |more| judged(CORNERS, more, spoil).failures().next().and_then(|failure| failure.stage.clone());
    assert_eq!(stage("").as_deref(), Some("dx"));
    assert_eq!(stage("tolerance: exact").as_deref(), Some("dx"));
    assert_eq!(stage("tolerance: exact, math: [default]").as_deref(), Some("dst"));
    assert_eq!(stage("tolerance: {abs: 1}"), None);
}

#[test]
fn only_strict_math_demands_the_last_bit_and_no_mode_admits_garbage() {
    let table = [
        ("strict", 0, Status::Fail),
        ("default", 0, Status::Pass),
        ("relaxed", 0, Status::Pass),
        ("default", 2, Status::Fail),
        ("relaxed", 2, Status::Fail),
    ];
    for (math, byte, status) in table {
        let judgement = judged(FLOAT_BOX, &format!("math: [{math}]"), |scene| scene.bytes("dst")[byte] ^= 1);
        assert_eq!(judgement.status(), status, "{math} {byte}");
        assert_eq!(judgement.reason().contains("the suite's own"), math == "relaxed" && status == Status::Fail);
        assert_eq!(judgement.accuracy.unwrap().errors.iter().sum::<u64>(), 16);
    }
}

#[test]
fn the_errors_of_all_outputs_are_counted_together() {
    let sobel = "{name: a, op: sobel, inputs: {src: {pattern: noise, size: [4, 4], depth: f32}}, variants: [plain]";
    let accuracy = judged(sobel, "math: [default]", |_| {}).accuracy.unwrap();
    assert_eq!(accuracy.errors.iter().sum::<u64>(), 2 * 16);
}

#[test]
fn poison_is_looked_for_only_where_the_stage_itself_is_written() {
    let judgement = judged(COPY, "tolerance: {abs: 255}", |scene| {
        (0..4).for_each(|at| scene.leave_poison_in_dst(at));
        let Role::Stage { written, .. } = &mut scene.job.plan.memory[1].role else { panic!("dst is a stage") };
        *written = Some(crate::pixels::Rect { x: 1, y: 1, width: 1, height: 1 });
    });
    assert_eq!(judgement.suspects["dst"], [3]);
}

#[test]
fn a_check_with_nothing_to_hold_it_to_is_measured_and_not_passed() {
    assert_eq!(Judgement { is_measured: true, ..Judgement::default() }.status(), Status::Measured);
}
