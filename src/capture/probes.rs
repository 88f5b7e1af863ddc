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
const GROUP_FUNCTIONS: [&str; 4] = ["get_local_id", "get_local_size", "get_group_id", "get_num_groups"];

#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub reverses_order: bool,
    pub stops_fusing: bool,
    pub has_groups_of_one: bool,
}

impl Probe {
    pub fn apply(self, plan: &mut Plan) {
        let mut prefix = String::new();
        if self.reverses_order {
            prefix += REVERSED_IDS;
        }
        if self.stops_fusing {
            prefix += NO_FUSING;
        }
        for program in &mut plan.programs {
            program.source = format!("{prefix}{}", program.source).into();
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
