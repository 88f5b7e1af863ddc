//! What gives a point its right answers.

use super::Tolerance;
use super::command::ReferenceCommand;
use super::input::Source;
use crate::task::Task;
use indexmap::IndexMap;

pub enum Judge {
    /// An operation's reference, which must itself give the known answers.
    Op {
        task: Box<dyn Task>,
        answers: KnownAnswers,
    },
    Answers(KnownAnswers),
    /// What `clconform snapshot` or `capture` saved.
    Snapshot,
    Command(ReferenceCommand),
    /// The device that this selector names.
    Device(String),
}

/// By the name of the output.
pub type KnownAnswers = IndexMap<String, (Source, Tolerance)>;

impl Judge {
    pub fn task(&self) -> Option<&dyn Task> {
        match self {
            Judge::Op { task, .. } => Some(task.as_ref()),
            _ => None,
        }
    }

    pub fn known_answers(&self) -> Option<&KnownAnswers> {
        match self {
            Judge::Op { answers, .. } | Judge::Answers(answers) if !answers.is_empty() => Some(answers),
            _ => None,
        }
    }

    /// The selector of the device that the others must agree with.
    pub fn device(&self) -> Option<&String> {
        match self {
            Judge::Device(selector) => Some(selector),
            _ => None,
        }
    }

    pub fn is_op(&self) -> bool {
        matches!(self, Judge::Op { .. })
    }

    pub fn is_snapshot(&self) -> bool {
        matches!(self, Judge::Snapshot)
    }

    /// Whether the right outputs are stored ones, which fit the point's inputs and no others.
    pub fn has_fixed_answers(&self) -> bool {
        matches!(self, Judge::Answers(_) | Judge::Snapshot)
    }
}
