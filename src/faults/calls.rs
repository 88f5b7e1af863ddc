//! Faults in the commands of the API: each makes another call than the plan's, as a broken driver in effect does.

use crate::names::named_enum;
use crate::plan::calls::*;
use crate::plan::{Arg, Plan, Step};
use std::collections::HashMap;

named_enum! {
    pub enum CallFault as "call fault" {
        IgnoreGlobalOffsets = "ignore_global_offsets",
        CutWideArguments = "cut_wide_arguments",
        DropTailsOfWrites = "drop_tails_of_writes",
        RoundReadsUp = "round_reads_up",
        IgnoreSourceOffsets = "ignore_source_offsets",
        CutFillPatterns = "cut_fill_patterns",
        IgnoreHostOrigins = "ignore_host_origins",
        IgnoreSlicePitches = "ignore_slice_pitches",
        IgnoreImagePitches = "ignore_image_pitches",
        IgnoreImageOrigins = "ignore_image_origins",
        SwapFillColours = "swap_fill_colours",
        IgnoreMapOffsets = "ignore_map_offsets",
        IgnoreSubBufferOrigins = "ignore_sub_buffer_origins",
        CopyHostPointers = "copy_host_pointers",
        IgnoreHostAccess = "ignore_host_access",
        IgnoreWaitLists = "ignore_wait_lists",
        WaitForFirstEvents = "wait_for_first_events",
        TurnBarriersIntoMarkers = "turn_barriers_into_markers",
        CacheBySource = "cache_by_source",
        CacheWithoutHeaders = "cache_without_headers",
        AlignSharedPointers = "align_shared_pointers",
        IgnoreSpecialisation = "ignore_specialisation",
        RoundRangesUp = "round_ranges_up",
    }
}

/// The width of a vector unit or of a transfer, which a careless driver takes as the limit or the unit of everything.
const WORD: usize = 16;

impl CallFault {
    pub fn apply(self, plan: &mut Plan) {
        match self {
            CallFault::CacheBySource | CallFault::CacheWithoutHeaders => self.reuse_programs(plan),
            CallFault::IgnoreSpecialisation => {
                plan.programs.iter_mut().flat_map(|program| &mut program.module).for_each(|it| it.constants.clear());
            }
            CallFault::RoundRangesUp => plan.steps.iter_mut().for_each(round_range_up),
            CallFault::RoundReadsUp => round_reads_up(&mut plan.calls),
            _ => plan.calls.iter_mut().for_each(|call| self.change_call(call)),
        }
        if self == CallFault::IgnoreGlobalOffsets {
            for step in &mut plan.steps {
                if let Step::Launch(launch) = step {
                    launch.offset = None;
                }
            }
        }
    }

    /// Each program becomes the first that a careless cache takes for the same.
    fn reuse_programs(self, plan: &mut Plan) {
        for later in 0..plan.programs.len() {
            let wanted = &plan.programs[later];
            let hit = plan.programs.iter().find(|known| {
                known.source == wanted.source && (self == CallFault::CacheBySource || known.options == wanted.options)
            });
            plan.programs[later] = hit.expect("a program is the same as itself").clone();
        }
    }

    fn change_call(self, call: &mut Call) {
        use MemoryFlag::*;
        match (self, call) {
            (CallFault::IgnoreGlobalOffsets, Call::Prepare { launch, .. }) => launch.offset = None,
            (CallFault::CutWideArguments, Call::Prepare { launch, .. }) => {
                for arg in &mut launch.args {
                    if let Arg::Value { bytes, .. } = arg {
                        bytes.iter_mut().skip(2 * WORD).for_each(|byte| *byte = 0);
                    }
                }
            }
            (CallFault::AlignSharedPointers, Call::Prepare { launch, .. }) => {
                for arg in &mut launch.args {
                    if let Arg::Shared(place) = arg {
                        place.offset -= place.offset % WORD;
                    }
                }
            }
            (CallFault::IgnoreSubBufferOrigins, Call::CreateSubBuffer { offset, .. }) => *offset = 0,
            (CallFault::CopyHostPointers, Call::CreateBuffer { flags, .. }) if flags.contains(&UseHostPointer) => {
                *flags = vec![CopyHostPointer];
            }
            (CallFault::IgnoreHostAccess, Call::CreateBuffer { flags, .. }) => {
                flags.retain(|flag| !matches!(flag, HostReadOnly | HostWriteOnly | HostNoAccess));
            }
            (CallFault::IgnoreWaitLists, Call::Enqueue(enqueue)) => enqueue.waits.clear(),
            (CallFault::WaitForFirstEvents, Call::Enqueue(enqueue)) => enqueue.waits.truncate(1),
            (_, Call::Enqueue(enqueue)) => self.change_command(&mut enqueue.command),
            _ => {}
        }
    }

    fn change_command(self, command: &mut Command) {
        match (self, command) {
            (_, Command::Transfer { direction, extent, .. }) => self.change_extent(*direction, extent),
            (CallFault::IgnoreSourceOffsets, Command::CopyBuffer { from, to, from_offset, .. }) if from != to => {
                *from_offset = 0;
            }
            (CallFault::CutFillPatterns, Command::FillBuffer { pattern, .. }) => pattern.truncate(WORD),
            (CallFault::IgnoreImageOrigins, Command::CopyImage { to_origin, .. }) => *to_origin = [0; 3],
            (CallFault::SwapFillColours, Command::FillImage { colour, .. }) => colour.swap(0, 2),
            (CallFault::IgnoreMapOffsets, Command::MapBuffer { offset, .. }) => *offset = 0,
            (CallFault::TurnBarriersIntoMarkers, barrier @ Command::Barrier) => *barrier = Command::Marker,
            _ => {}
        }
    }

    fn change_extent(self, direction: Direction, extent: &mut Extent) {
        match (self, extent) {
            (CallFault::DropTailsOfWrites, Extent::Bytes { offset, bytes })
                if direction == Direction::ToDevice && *offset > 0 && *bytes > WORD =>
            {
                *bytes -= *bytes % WORD;
            }
            (CallFault::IgnoreHostOrigins, Extent::Rect { on_host, .. }) => on_host.origin = [0; 3],
            (CallFault::IgnoreSlicePitches, Extent::Rect { in_buffer, .. }) => in_buffer.pitches.slice = 0,
            (CallFault::IgnoreImagePitches, Extent::Texels { pitches, .. }) => *pitches = Pitches::TIGHT,
            _ => {}
        }
    }
}

fn round_range_up(step: &mut Step) {
    if let Step::Launch(launch) = step {
        for (items, group) in launch.global.iter_mut().zip(launch.local.iter().flatten()) {
            *items = items.next_multiple_of(*group);
        }
    }
}

/// Reads whole words wherever the buffer has the bytes for that.
fn round_reads_up(calls: &mut [Call]) {
    let mut sizes = HashMap::new();
    for call in calls {
        match call {
            Call::CreateBuffer { object, bytes, .. } => {
                sizes.insert(*object, *bytes);
            }
            Call::Enqueue(Enqueue {
                command:
                    Command::Transfer {
                        direction: Direction::ToHost, object, extent: Extent::Bytes { offset, bytes }, ..
                    },
                ..
            }) if sizes.get(object).is_some_and(|size| *offset + bytes.next_multiple_of(WORD) <= *size) => {
                *bytes = bytes.next_multiple_of(WORD);
            }
            _ => {}
        }
    }
}
