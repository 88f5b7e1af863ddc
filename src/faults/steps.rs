//! Faults in the steps of a plan.

use crate::names::named_enum;
use crate::plan::{Arg, Launch, Step};

named_enum! {
    pub enum StepFault as "step fault" {
        SkipLaunch = "skip_launch",
        DropLastGroup = "drop_last_group",
        DropLastRowOfGroups = "drop_last_row_of_groups",
        SwapLastLaunches = "swap_last_launches",
        SkipFills = "skip_fills",
        SkipLastCopy = "skip_last_copy",
        ZeroFloatArguments = "zero_float_arguments",
        RoundOffsetsDown = "round_offsets_down",
    }
}

impl StepFault {
    /// `last` is the last launch that the fault hits.
    pub fn apply(self, steps: &mut Vec<Step>, last: usize) {
        let Step::Launch(launch) = &mut steps[last] else { return };
        match self {
            StepFault::DropLastGroup => drop_last_groups(launch, 0),
            StepFault::DropLastRowOfGroups => drop_last_groups(launch, launch.global.len() - 1),
            StepFault::ZeroFloatArguments => zero_floats(launch),
            StepFault::RoundOffsetsDown => round_offset_down(launch),
            StepFault::SkipLaunch => {
                steps.remove(last);
            }
            StepFault::SwapLastLaunches => {
                if let Some(earlier) = steps[..last].iter().rposition(|step| matches!(step, Step::Launch(_))) {
                    steps.swap(earlier, last);
                }
            }
            StepFault::SkipFills => steps.retain(|step| !matches!(step, Step::Fill { .. })),
            StepFault::SkipLastCopy => {
                if let Some(copy) = steps.iter().rposition(|step| matches!(step, Step::Copy { .. })) {
                    steps.remove(copy);
                }
            }
        }
    }
}

fn drop_last_groups(launch: &mut Launch, axis: usize) {
    let group = launch.local.as_ref().map_or(1, |local| local[axis]);
    launch.global[axis] = (launch.global[axis] - group).max(group);
}

fn zero_floats(launch: &mut Launch) {
    for arg in &mut launch.args {
        if let Arg::Value { cl_type, bytes } = arg
            && cl_type == "float"
        {
            bytes.fill(0);
        }
    }
}

/// The first value of a built-in kernel is its source's offset.
fn round_offset_down(launch: &mut Launch) {
    if let Some(Arg::Value { bytes, .. }) = launch.args.iter_mut().find(|arg| matches!(arg, Arg::Value { .. })) {
        bytes[0] &= !3;
    }
}
