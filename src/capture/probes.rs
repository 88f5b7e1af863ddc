//! Changes to a plan that make one device do what another may. None of them changes a sound kernel's result by more
//! than rounding, so they show what a replay alone cannot: this device may always hide a race in the same way.

use super::draft::Draft;
use crate::plan::{Plan, Step};

/// Each work-item takes the ids of the one at the other end, so the work is done in the opposite order.
const REVERSED_IDS: &str = "\
#define get_global_id(d) (2 * get_global_offset(d) + get_global_size(d) - 1 - get_global_id(d))
#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))
#define get_local_id(d) (get_local_size(d) - 1 - get_local_id(d))
";
const NO_FUSING: &str = "#pragma OPENCL FP_CONTRACT OFF\n";
/// A texel of a normalised format may be read 1.5 ulp off. This moves about half of them by 1, and leaves 0 and 1.
const NUDGE: &str = "#define clc_nudged(v) as_float4(as_int4(v) + 1 & ~1)\n";
const GROUP_FUNCTIONS: [&str; 4] = ["get_local_id", "get_local_size", "get_group_id", "get_num_groups"];

#[derive(Clone, Copy, Default)]
pub struct PlanChange {
    pub reverses_order: bool,
    /// Multiply and add are not fused, and texels are read a little off.
    pub rounds_otherwise: bool,
    pub has_groups_of_one: bool,
}

impl PlanChange {
    pub fn apply(self, plan: &mut Plan) {
        let mut prefix = String::new();
        if self.reverses_order {
            prefix += REVERSED_IDS;
        }
        if self.rounds_otherwise {
            prefix += NO_FUSING;
            prefix += NUDGE;
        }
        let nudges = self.rounds_otherwise && reads_normalised_texels(plan);
        for program in &mut plan.programs {
            let source = if nudges { with_nudged_texels(&program.source) } else { program.source.to_string() };
            program.source = format!("{prefix}{source}").into();
        }
        for step in &mut plan.steps {
            if let Step::Launch(launch) = step
                && self.has_groups_of_one
            {
                launch.local = Some(vec![1; launch.global.len()]);
            }
        }
    }
}

fn reads_normalised_texels(plan: &Plan) -> bool {
    let mut textures = plan.memory.iter().filter_map(|memory| memory.texture);
    textures.any(|texture| texture.format.1.name().contains("norm"))
}

/// Wraps each call of `read_imagef`, but not one inside another.
fn with_nudged_texels(source: &str) -> String {
    let mut changed = String::new();
    let mut rest = source;
    while let Some(start) = rest.find("read_imagef(") {
        let Some(length) = call_length(&rest[start..]) else { break };
        let call = &rest[start..start + length];
        let ends_a_name = rest[..start].ends_with(|last: char| last.is_alphanumeric() || last == '_');
        changed += &rest[..start];
        changed += &if ends_a_name { call.into() } else { format!("clc_nudged({call})") };
        rest = &rest[start + length..];
    }
    changed + rest
}

/// Up to the bracket that closes the first one.
fn call_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth == 0 {
            return Some(at + 1);
        }
    }
    None
}

/// False if the kernel has another way to tell a work-item's place, which would not be reversed with the ids.
pub fn can_reverse(draft: &Draft) -> bool {
    let tells_place =
        |word: &&str| ["sub_group", "work_group_", "_linear_id", "asm"].iter().any(|part| word.contains(part));
    !draft.words().iter().any(tells_place) && draft.launch.has_whole_groups()
}

/// Whether the kernel can see a group size that the driver chooses.
pub fn sees_chosen_groups(draft: &Draft) -> bool {
    let words = draft.words();
    draft.launch.local.is_empty() && GROUP_FUNCTIONS.iter().any(|function| words.contains(function))
}

#[test]
fn only_whole_calls_are_nudged() {
    let source = "read_imagef(a, (int2)(f(x), y)).x + my_read_imagef(b)";
    assert_eq!(with_nudged_texels(source), "clc_nudged(read_imagef(a, (int2)(f(x), y))).x + my_read_imagef(b)");
}
