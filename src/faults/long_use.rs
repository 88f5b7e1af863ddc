//! Faults that need a history of calls to show, or that lie in a function which few applications call.

use crate::names::named_enum;
use crate::plan::Arg;
use crate::plan::calls::*;
use std::collections::HashSet;

named_enum! {
    pub enum UseFault as "fault of use" {
        KeepVectorArguments = "keep_vector_arguments",
        LoseLateTurns = "lose_late_turns",
        KeepReleasedContents = "keep_released_contents",
        LoseFillsInOtherContexts = "lose_fills_in_other_contexts",
        CompleteFailedEvents = "complete_failed_events",
        IgnoreOldBarriers = "ignore_old_barriers",
        AnswerHeightForWidth = "answer_height_for_width",
        CutSvmCopies = "cut_svm_copies",
    }
}

/// The size of a pool that a driver never refills.
const POOL: usize = 1000;

/// What the calls so far have done.
#[derive(Default)]
struct History {
    launched: HashSet<KernelId>,
    is_in_other_context: bool,
    has_just_released: bool,
}

impl UseFault {
    pub fn apply(self, calls: &mut [Call]) {
        let mut history = History::default();
        for call in calls {
            self.change(call, &history);
            history.has_just_released = match call {
                Call::Copy(_) => history.has_just_released,
                _ => matches!(call, Call::Release(Handle::Object(_))),
            };
            match *call {
                Call::Enqueue(Enqueue { command: Command::Launch(kernel), .. }) => _ = history.launched.insert(kernel),
                Call::UseContext(context) => history.is_in_other_context = context != MAIN_CONTEXT,
                _ => {}
            }
        }
    }

    fn change(self, call: &mut Call, history: &History) {
        use UseFault::*;
        let nothing = Call::AsIf(Vec::new());
        match (self, &mut *call) {
            (KeepVectorArguments, Call::SetArgument { kernel, arg: Arg::Value { bytes, .. }, .. })
                if bytes.len() > 8 && history.launched.contains(kernel) =>
            {
                *call = nothing
            }
            (LoseLateTurns, Call::Repeat { times, .. }) => *times = POOL.min(*times),
            // Other data of the host stand in for those of the released buffer.
            (KeepReleasedContents, Call::CreateBuffer { flags, host: Some(host), .. })
                if history.has_just_released && flags.contains(&MemoryFlag::CopyHostPointer) =>
            {
                *host = Place::start_of(0)
            }
            (
                LoseFillsInOtherContexts,
                Call::Enqueue(Enqueue { command: command @ Command::FillBuffer { .. }, .. }),
            ) if history.is_in_other_context => *command = Command::Marker,
            (CompleteFailedEvents, Call::FailUserEvent(event)) => *call = Call::CompleteUserEvent(*event),
            (IgnoreOldBarriers, Call::Direct(direct)) if direct.function == "clEnqueueBarrier" => *call = nothing,
            (AnswerHeightForWidth, Call::Expect(Rule::Answers(query)))
                if query.operands.last() == Some(&constant!(CL_IMAGE_WIDTH).into()) =>
            {
                query.operands[1] = constant!(CL_IMAGE_HEIGHT).into()
            }
            (CutSvmCopies, Call::Direct(direct)) if direct.function == "clEnqueueSVMMemcpy" => {
                if let Operand::Number(bytes @ 4..) = &mut direct.operands[4] {
                    *bytes -= *bytes % 4;
                }
            }
            _ => {}
        }
    }
}
