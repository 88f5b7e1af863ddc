//! The ways of failing that never share a group.

use super::signs;
use crate::record::{Aspect, DriverError, FailureKind, Phase, Status, Wrongness};
use crate::store::Entry;
use regex::Regex;
use std::sync::LazyLock;

const MOST_CHARACTERS: usize = 160;

/// Numbers, addresses, mangled names and names in backticks, which differ between like messages.
static DETAIL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`[^`]*`|\b_Z\w+|\b0x[0-9a-f]+\b|\b\d+\b").unwrap());

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Manner {
    Abandoned,
    Flaky,
    Crash(Option<Phase>),
    Timeout(Option<Phase>),
    /// With the gist of the message, as the next two are.
    BuildError(String),
    Error(String),
    UndefinedBehaviour(String),
    StrayWrite,
    HostOverrun,
    ApiRule,
    EventTimes,
    Unwritten,
    WrongValues,
    Golden,
}

impl Manner {
    pub fn of(entry: &Entry) -> Self {
        match entry.status {
            _ if entry.abandoned => Manner::Abandoned,
            _ if entry.id.aspect == Aspect::Golden => Manner::Golden,
            Status::Flaky => Manner::Flaky,
            Status::Crash => Manner::Crash(entry.phase),
            Status::Timeout => Manner::Timeout(entry.phase),
            Status::Error if is_refused_build(entry) => Manner::BuildError(gist(entry)),
            Status::Error => Manner::Error(gist(entry)),
            Status::Fail | Status::Pass | Status::Measured | Status::Skip => Manner::of_result(entry),
        }
    }

    fn of_result(entry: &Entry) -> Self {
        match entry.failure_kind() {
            Some(FailureKind::UndefinedBehaviour) => Manner::UndefinedBehaviour(gist(entry)),
            Some(FailureKind::StrayWrite) => Manner::StrayWrite,
            Some(FailureKind::HostOverrun) => Manner::HostOverrun,
            Some(FailureKind::ApiRule) => Manner::ApiRule,
            Some(FailureKind::EventTimes) => Manner::EventTimes,
            Some(FailureKind::Unwritten) => Manner::Unwritten,
            Some(FailureKind::Values) | None if is_surely_unwritten(entry) => Manner::Unwritten,
            Some(FailureKind::Values) | None => Manner::WrongValues,
        }
    }

    /// What happens in these checks. It starts with an ASCII character, and has no full stop.
    pub fn clause(&self, entries: &[&Entry]) -> String {
        let first = message(entries[0]);
        let are_all_the_same = || entries.iter().all(|entry| message(entry) == first);
        let quote = |gist: &String| if are_all_the_same() { first.clone() } else { gist.clone() };
        match self {
            Manner::Abandoned => "checks were not run, after too many time-outs or crashes".into(),
            Manner::Flaky => "the same check passes in one try and fails in another".into(),
            Manner::Crash(phase) => format!("the process crashes{}", during(*phase)),
            Manner::Timeout(phase) => format!("the driver gives no answer in time{}", during(*phase)),
            Manner::BuildError(gist) => format!("programs do not build: {}", quote(gist)),
            Manner::Error(gist) => format!("checks end in an error: {}", quote(gist)),
            Manner::UndefinedBehaviour(gist) => format!("the simulator finds undefined behaviour: {}", quote(gist)),
            Manner::StrayWrite => "a stray write changes memory outside the result".into(),
            Manner::HostOverrun => "the driver writes outside the host memory that it was given".into(),
            Manner::ApiRule => "the driver breaks a rule of the API".into(),
            Manner::EventTimes => "the profiling times of events are impossible".into(),
            Manner::Unwritten => signs::clause(entries, true),
            Manner::WrongValues => signs::clause(entries, false),
            Manner::Golden => "the reference does not match its golden digests".into(),
        }
    }
}

fn during(phase: Option<Phase>) -> &'static str {
    match phase {
        Some(Phase::Load) => " while the driver loads",
        Some(Phase::Build) => " while a program is built",
        Some(Phase::Upload) => " while data is uploaded",
        Some(Phase::Run) => " while a kernel runs",
        Some(Phase::Read) => " while results are read",
        Some(Phase::Release) => " while objects are released",
        Some(Phase::Exit) => " at exit",
        None => "",
    }
}

fn is_surely_unwritten(entry: &Entry) -> bool {
    signs::symptom_of(entry).is_some_and(|symptom| symptom.wrongness == Wrongness::Unwritten)
}

fn is_refused_build(entry: &Entry) -> bool {
    matches!(entry.error, Some(DriverError::Build { .. }))
}

/// The words to show for a failure.
fn message(entry: &Entry) -> String {
    let words = match &entry.error {
        Some(DriverError::Build { message, .. }) if message.is_empty() => "see the log",
        Some(DriverError::Build { message, .. }) => message,
        _ => entry.reason.lines().next().unwrap_or_default().split("; also ").next().unwrap_or_default(),
    };
    words.trim().trim_end_matches('.').chars().take(MOST_CHARACTERS).collect()
}

fn gist(entry: &Entry) -> String {
    DETAIL.replace_all(&message(entry), "…").into()
}
