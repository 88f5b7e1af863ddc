//! A line of `results.jsonl`: a record, and what `assess` made of it.

use super::WaiverNote;
use crate::names::named_enum;
use crate::record::Record;
use serde::{Deserialize, Serialize};

named_enum! {
    /// What a record means, given waivers and a baseline.
    #[derive(Default)]
    pub enum Meaning as "meaning" {
        Ok = "ok",
        Fixed = "fixed",
        NotJudged = "not_judged",
        Waived = "waived",
        #[default]
        Failure = "failure",
        NewFailure = "new_failure",
        KnownFailure = "known_failure",
    }
}

impl Meaning {
    pub fn fails_the_run(self) -> bool {
        matches!(self, Meaning::Failure | Meaning::NewFailure | Meaning::KnownFailure)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub record: Record,
    /// Written for other programs, and never read back: `assess` works it out each time.
    #[serde(skip_deserializing)]
    pub meaning: Meaning,
    /// The waiver that was in force for this check, whether or not it was needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<Box<WaiverNote>>,
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Entry { record, meaning: Meaning::default(), waiver: None }
    }
}

impl std::ops::Deref for Entry {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}
