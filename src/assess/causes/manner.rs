//! The ways of failing that never share a group.

use super::signs;
use crate::record::{Aspect, FailureKind, Phase, Status, Wrongness};
use crate::store::Entry;
use regex::Regex;
use std::sync::LazyLock;

const MOST_CHARACTERS: usize = 160;

/// What stands before the compiler's own words in a reason, and the places that it names.
static BUILD_NOISE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^.*? does not build \(\w+\): |(fatal )?error: |\S+:\d+\S* ?").unwrap());
/// Numbers, addresses and names in backticks, which differ between like messages.
static DETAIL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`[^`]*`|\b0x[0-9a-f]+\b|\b\d+\b").unwrap());

#[derive(Debug, PartialEq, Eq, Hash)]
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
            Status::Error if entry.reason.contains(" does not build (") && entry.phase == Some(Phase::Build) => {
                Manner::BuildError(gist(&BUILD_NOISE.replace_all(&entry.reason, "")))
            }
            Status::Error => Manner::Error(gist(&entry.reason)),
            Status::Fail | Status::Pass | Status::Measured | Status::Skip => Manner::of_result(entry),
        }
    }

    fn of_result(entry: &Entry) -> Self {
        let is_unwritten = signs::symptom_of(entry).is_some_and(|symptom| symptom.wrongness == Wrongness::Unwritten);
        match entry.failure_kind() {
            Some(FailureKind::UndefinedBehaviour) => {
                Manner::UndefinedBehaviour(gist(entry.reason.split("; also ").next().unwrap_or_default()))
            }
            Some(FailureKind::StrayWrite) => Manner::StrayWrite,
            Some(FailureKind::HostOverrun) => Manner::HostOverrun,
            Some(FailureKind::ApiRule) => Manner::ApiRule,
            Some(FailureKind::EventTimes) => Manner::EventTimes,
            Some(FailureKind::Unwritten) => Manner::Unwritten,
            Some(FailureKind::Values) | None if is_unwritten => Manner::Unwritten,
            Some(FailureKind::Values) | None => Manner::WrongValues,
        }
    }

    /// What happens in these checks. It starts with an ASCII character, and has no full stop.
    pub fn clause(&self, entries: &[&Entry]) -> String {
        match self {
            Manner::Abandoned => "checks were not run, after too many time-outs or crashes".into(),
            Manner::Flaky => "the same check passes in one try and fails in another".into(),
            Manner::Crash(phase) => format!("the process crashes{}", during(*phase)),
            Manner::Timeout(phase) => format!("the driver gives no answer in time{}", during(*phase)),
            Manner::BuildError(message) => format!("programs do not build: {message}"),
            Manner::Error(message) => format!("checks end in an error: {message}"),
            Manner::UndefinedBehaviour(message) => format!("the simulator finds undefined behaviour: {message}"),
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

fn gist(message: &str) -> String {
    let first_line = message.lines().next().unwrap_or_default();
    DETAIL.replace_all(first_line.trim().trim_end_matches('.'), "…").chars().take(MOST_CHARACTERS).collect()
}
