//! A line of `results.jsonl`: a record, and what `assess` made of it.

use super::WaiverNote;
use crate::names::named_enum;
use crate::plan::SkipCause;
use crate::record::{Record, Status};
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

impl Entry {
    /// The first release gave a skip only a reason, from which its cause follows.
    pub(super) fn add_missing_skip_cause(&mut self) {
        if self.status != Status::Skip || self.skip_cause.is_some() {
            return;
        }
        self.record.skip_cause = Some(match self.reason.as_str() {
            "this is the device that the others must agree with" => SkipCause::NotApplicable,
            "the point holds denormals, which the device does not claim" => SkipCause::OptionalFeature,
            reason if reason.starts_with("the device has no ") => SkipCause::OptionalFeature,
            _ => SkipCause::Shortfall,
        });
    }
}
