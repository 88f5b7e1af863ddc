//! Changes to a plan that make one device do what another may. None changes a sound kernel's result.

use crate::plan::{Launch, Plan, Step};
use std::collections::BTreeSet;

/// Each work-item takes the ids of the one at the other end, so the work is done in the opposite order.
const REVERSED_IDS: &str = "\
#define get_global_id(d) (2 * get_global_offset(d) + get_global_size(d) - 1 - get_global_id(d))
#define get_group_id(d) (get_num_groups(d) - 1 - get_group_id(d))
#define get_local_id(d) (get_local_size(d) - 1 - get_local_id(d))
";
const GROUP_FUNCTIONS: [&str; 4] = ["get_local_id", "get_local_size", "get_group_id", "get_num_groups"];
/// Parts of names that tell a work-item's place in a way which is not reversed with the ids.
const OTHER_PLACES: [&str; 4] = ["sub_group", "work_group_", "_linear_id", "asm"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanChange {
    /// For the launches that leave the size of groups to the driver.
    GroupsOfOne,
    ReversedOrder,
}

impl PlanChange {
    /// Those that could show something in a kernel with these words, and that are fair to it.
    pub fn all_for(plan: &Plan, words: &BTreeSet<&str>) -> Vec<PlanChange> {
        let mut changes = Vec::new();
        let sees_groups = GROUP_FUNCTIONS.iter().any(|function| words.contains(function));
        if sees_groups && plan.launches().any(|launch| launch.local.is_none()) {
            changes.push(PlanChange::GroupsOfOne);
        }
        let tells_place =
            |word: &&str| *word != "reqd_work_group_size" && OTHER_PLACES.iter().any(|part| word.contains(part));
        if !words.iter().any(tells_place) && plan.launches().all(has_whole_groups) {
            changes.push(PlanChange::ReversedOrder);
        }
        changes
    }

    pub fn apply(self, plan: &mut Plan) {
        match self {
            PlanChange::ReversedOrder => {
                for program in &mut plan.programs {
                    program.source = format!("{REVERSED_IDS}{}", program.source).into();
                }
            }
            PlanChange::GroupsOfOne => {
                for step in &mut plan.steps {
                    if let Step::Launch(launch) = step {
                        launch.local.get_or_insert(vec![1; launch.global.len()]);
                    }
                }
            }
        }
    }
}

fn has_whole_groups(launch: &Launch) -> bool {
    launch.global.iter().zip(launch.local.iter().flatten()).all(|(items, group)| items.is_multiple_of(*group))
}

#[test]
fn a_change_is_tried_only_where_it_is_fair_and_could_show_something() {
    use PlanChange::*;
    let table = [
        (None, "get_local_id", &[GroupsOfOne, ReversedOrder][..]),
        (None, "get_global_id", &[ReversedOrder]),
        (Some(4), "get_local_id", &[ReversedOrder]),
        (Some(3), "get_local_id", &[]),
        (Some(4), "get_sub_group_id", &[]),
    ];
    for (local, word, changes) in table {
        let launch = Launch { global: vec![8], local: local.map(|size| vec![size]), ..Launch::default() };
        let plan = Plan { steps: vec![Step::Launch(launch)], ..Plan::default() };
        assert_eq!(PlanChange::all_for(&plan, &BTreeSet::from([word])), changes, "{local:?} {word}");
    }
}
