//! A line of `results.jsonl`: a record, and what `assess` made of it.

use super::WaiverNote;
use crate::names::named_enum;
use crate::record::{Impact, Record};
use serde::{Deserialize, Serialize};

named_enum! {
    /// What a record means, given the catalogue of bugs, waivers, a baseline and a profile.
    #[derive(Default)]
    pub enum Meaning as "meaning" {
        Ok = "ok",
        Fixed = "fixed",
        NotJudged = "not_judged",
        Waived = "waived",
        #[default]
        Failure = "failure",
        NewFailure = "new_failure",
        WorseFailure = "worse_failure",
        /// The baseline has it too, and it is no worse.
        KnownFailure = "known_failure",
        KnownBug = "known_bug",
        Formality = "formality",
    }
}

impl Meaning {
    pub fn fails_the_run(self) -> bool {
        matches!(self, Meaning::Failure | Meaning::NewFailure | Meaning::WorseFailure)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub record: Record,
    /// This and the next three are written for other programs, and never read back: `assess` works them out each time.
    #[serde(skip_deserializing)]
    pub meaning: Meaning,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub impact: Option<Impact>,
    /// The gravest of the catalogued bugs that together account for the failure.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub bug: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub further_bugs: Vec<String>,
    /// The waiver that was in force for this check, whether or not it was needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<Box<WaiverNote>>,
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Entry { record, meaning: Meaning::default(), impact: None, bug: None, further_bugs: Vec::new(), waiver: None }
    }
}

impl Entry {
    pub fn bugs(&self) -> impl Iterator<Item = &String> {
        self.bug.iter().chain(&self.further_bugs)
    }
}

impl std::ops::Deref for Entry {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}
