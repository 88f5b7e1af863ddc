//! What memory holds at the start, and what it must hold in the end, as tables for the C program.

use super::text::{c_bytes, c_double, c_list, c_string};
use crate::judge::{Rule, contents};
use crate::pixels::{Depth, Layout};
use crate::plan::calls::HostAreaId;
use crate::plan::{Memory, MemoryId, Plan, Role, Step, Texture};
use serde_json::{Value, json};

/// The poison of guard bands and scratch memory repeats after this many bytes.
const POISON_PERIOD: usize = 509;

/// `before` is what it holds at the start, guard bands included.
pub fn describe(memory: &Memory, before: &[u8], result: HostAreaId) -> Value {
    let Memory { name, bytes, guard, texture, .. } = memory;
    let is_scratch = memory.role == Role::Scratch;
    let writable = contents::writable(memory);
    let pitch = writable.get(1).map_or(0, |second| second.start - writable[0].start);
    json!({
        "name": c_string(name),
        "bytes": bytes,
        "guard": guard,
        "result": result,
        "poison": (is_scratch || *guard > 0).then(|| c_list(before.iter().take(POISON_PERIOD))),
        "initial": (!is_scratch).then(|| c_bytes(&before[*guard..][..*bytes])),
        "writable": writable.first().map(|first| [first.start, first.len(), pitch, writable.len()]),
        "region": texture.map(Texture::region),
    })
}

pub fn describe_stage(layout: Layout, rule: &Rule) -> Value {
    let depth = layout.shape.depth;
    let indices = 0..layout.shape.len();
    let mut stage = json!({
        "layout": layout,
        "type": depth.cl_type().to_uppercase(),
        "outliers": rule.allowed_outliers(),
        "nan_payloads": rule.nan_payloads && rule.is_exact(),
        "expected": c_bytes(rule.expected.image.bytes()),
        "also": rule.second_choice().map(|image| c_bytes(image.bytes())),
    });
    if rule.is_exact() {
        return stage;
    }
    if depth.is_float() {
        let ends = indices.flat_map(|index| rule.interval(index).unwrap_or([f64::NAN; 2]));
        stage["intervals"] = c_list(ends.map(c_double)).into();
    } else {
        let ends = indices.flat_map(|index| ranks(rule.integer_interval(index), depth));
        stage["ranks"] = c_list(ends.map(|rank| format!("{rank}u"))).into();
    }
    stage
}

/// The ends of an interval, counted from the depth's least value. A double would round 64-bit integers.
fn ranks(interval: Option<[i128; 2]>, depth: Depth) -> [u64; 2] {
    const EMPTY: [u64; 2] = [1, 0];
    let least = depth.range().0 as i128;
    let highest_rank = (1 << (8 * depth.bytes())) - 1;
    interval.map_or(EMPTY, |ends| ends.map(|end| (end - least).clamp(0, highest_rank) as u64))
}

/// The step that writes a stage.
pub fn first_launch_with(plan: &Plan, id: MemoryId) -> Option<usize> {
    plan.steps.iter().position(|step| matches!(step, Step::Launch(launch) if launch.memory().contains(&id)))
}

#[test]
fn ranks_count_from_the_least_value_and_stay_in_the_depth() {
    assert_eq!(ranks(Some([-130, 1]), Depth::I8), [0, 129]);
    assert_eq!(ranks(Some([-1, 0]), Depth::I64), [(1 << 63) - 1, 1 << 63]);
    assert_eq!(ranks(Some([u64::MAX as i128 - 1, 1 << 70]), Depth::U64), [u64::MAX - 1, u64::MAX]);
}
