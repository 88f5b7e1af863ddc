//! Faults that show only past a size or a count, as in a driver that has less room than it claims.

use crate::names::named_enum;
use crate::plan::calls::*;
use crate::plan::{Arg, Launch, Plan, Step};
use serde::Deserialize;

named_enum! {
    /// What is cut off at the threshold, unless its comment says otherwise.
    pub enum Quantity as "quantity" {
        ReadBytes = "read_bytes",
        CopyBytes = "copy_bytes",
        /// It wraps around.
        MapOffset = "map_offset",
        RectRows = "rect_rows",
        ImageWidth = "image_width",
        ImageSlices = "image_slices",
        GroupsInY = "groups_in_y",
        /// Those along z in one group. The launch keeps its items, in more groups.
        GroupDepth = "group_depth",
        /// Later values are 0.
        ArgumentBytes = "argument_bytes",
        /// Later objects and samplers are the one before.
        Handles = "handles",
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    of: Quantity,
    at: usize,
}

impl Threshold {
    pub fn changes(self, plan: &Plan) -> bool {
        let mut commands = plan.calls.iter().filter_map(|call| match call {
            Call::Enqueue(enqueue) => Some(&enqueue.command),
            _ => None,
        });
        let changes_launch = plan.launches().any(|launch| self.changed_launch(launch) != *launch);
        changes_launch || commands.any(|command| self.changed_command(command) != *command)
    }

    pub fn apply(self, plan: &mut Plan) {
        for step in &mut plan.steps {
            if let Step::Launch(launch) = step {
                *launch = self.changed_launch(launch);
            }
        }
        for call in &mut plan.calls {
            match call {
                Call::Prepare { launch, .. } => *launch = self.changed_launch(launch),
                Call::Enqueue(enqueue) => enqueue.command = self.changed_command(&enqueue.command),
                _ => {}
            }
        }
    }

    fn changed_command(self, command: &Command) -> Command {
        use Quantity::*;
        let mut command = command.clone();
        let cut = |amount: &mut usize| *amount = self.at.min(*amount);
        match (self.of, &mut command) {
            (
                ReadBytes,
                Command::Transfer { direction: Direction::ToHost, extent: Extent::Bytes { bytes, .. }, .. },
            )
            | (CopyBytes, Command::CopyBuffer { bytes, .. }) => cut(bytes),
            (MapOffset, Command::MapBuffer { offset, .. }) => *offset %= self.at,
            (RectRows, Command::Transfer { extent: Extent::Rect { region, .. }, .. }) => cut(&mut region[1]),
            (ImageWidth, Command::CopyImage { region, .. }) => cut(&mut region[0]),
            (ImageSlices, Command::FillImage { region, .. }) => cut(&mut region[2]),
            _ => {}
        }
        command
    }

    fn changed_launch(self, launch: &Launch) -> Launch {
        let mut launch = launch.clone();
        match (self.of, &mut launch.local) {
            (Quantity::GroupsInY, Some(local)) if local.len() > 1 => {
                launch.global[1] = launch.global[1].min(self.at * local[1]);
            }
            (Quantity::GroupDepth, Some(local)) if local.len() > 2 && local[2].is_multiple_of(self.at) => {
                local[2] = self.at;
            }
            (Quantity::ArgumentBytes, _) => {
                let bytes = launch.args.iter_mut().flat_map(|arg| match arg {
                    Arg::Value { bytes, .. } => &mut bytes[..],
                    _ => &mut [],
                });
                bytes.skip(self.at).for_each(|byte| *byte = 0);
            }
            (Quantity::Handles, _) => {
                for index in self.at.max(1)..launch.args.len().saturating_sub(1) {
                    if let [Arg::Memory(_), Arg::Memory(_)] | [Arg::Sampler(_), Arg::Sampler(_)] =
                        launch.args[index - 1..=index]
                    {
                        launch.args[index] = launch.args[index - 1].clone();
                    }
                }
            }
            _ => {}
        }
        launch
    }
}
