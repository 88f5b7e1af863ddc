//! Tells from two small failing programs whether they seem to have the same cause.

use crate::bugs::{self, Bug, ShrunkProgram};
use crate::execute::Attempt;
use crate::generated::Constructs;
use crate::generated::tree::Program;
use crate::plan::DeviceInfo;
use crate::record::{DriverError, FailureKind, Status};

/// Nearly every program has these, or they stay in a small one only to carry its values.
#[rustfmt::skip]
const COMMONPLACE: &[&str] = &[
    "int", "uint", "size_t", "bool", "+", "-", "*", "&", "^", "%", "comparison", "if", "else", "swizzle", "vector literal",
    "2 lanes", "4 lanes", "8 lanes", "16 lanes", "vload", "vstore", "pointer", "constant argument", "local argument",
    "2 dimensions", "3 dimensions", "odd group size", "group size left to the driver", "strict math", "Inf and NaN",
    "while", "do", "global atomic", "float conversion",
];

/// These often stay in a small program by chance, so two with one cause may differ in them.
#[rustfmt::skip]
const INCIDENTAL: &[&str] = &[
    "char", "uchar", "short", "ushort", "long", "ulong", "float", "double", "vector", "3 lanes", "/", "<<", ">>", "|", "~",
    "!", "&&", "||", "?:", "negation", "float product", "assignment to lanes", "local memory", "private array", "struct",
    "struct copy", "struct in global memory", "struct in local memory", "struct in constant memory", "constant table",
    "function", "loop", "nested loops", "break", "continue", "side effect", "global barrier", "relaxed math",
];

/// How an attempt failed. It must stay the same while a program is cut down.
#[derive(Clone, Debug, PartialEq)]
pub struct Manner {
    status: Status,
    kind: Option<FailureKind>,
    error: Option<DriverError>,
    /// The line of a driver's log that tells why its compiler gave up.
    complaint: Option<String>,
}

impl Manner {
    pub fn of(attempt: &Attempt) -> Manner {
        // Names and numbers in a compiler's words change as the program does.
        let without_digits = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
        let mut error = attempt.error.clone();
        if let Some(DriverError::Build { message, .. }) = &mut error {
            *message = without_digits(message);
        }
        let complaint = attempt
            .log
            .lines()
            .find(|line| ["Assertion", "Could not", "LLVM ERROR"].iter().any(|word| line.contains(word)))
            .map(without_digits);
        Manner { status: attempt.status, kind: attempt.failures().next().map(|failure| failure.kind), error, complaint }
    }
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub manner: Manner,
    /// All of the program's.
    pub constructs: Constructs,
    pub is_smallest: bool,
}

impl Cause {
    pub fn new(manner: &Manner, program: &Program, is_smallest: bool) -> Cause {
        Cause { manner: manner.clone(), constructs: program.constructs(), is_smallest }
    }

    pub fn telling_constructs(&self) -> Constructs {
        self.constructs.iter().copied().filter(|name| !COMMONPLACE.contains(name)).collect()
    }

    fn decisive_constructs(&self) -> Constructs {
        self.telling_constructs().into_iter().filter(|name| !INCIDENTAL.contains(name)).collect()
    }

    /// Whether `later` seems to show the fault of this finding. It may still be on its way down, and then need go no
    /// further. A doubt counts as another cause, since a finding too many hides nothing.
    pub fn is_shared_by(&self, later: &Cause) -> bool {
        let (own, others) = (self.telling_constructs(), later.telling_constructs());
        let decisive = self.decisive_constructs();
        let is_within = others.is_subset(&own) && (!others.is_empty() || own.is_empty());
        let is_alike =
            decisive == later.decisive_constructs() && (is_within || (later.is_smallest && !decisive.is_empty()));
        self.manner == later.manner && (self.manner.complaint.is_some() || (self.is_smallest && is_alike))
    }

    /// The catalogued bug of the device's family whose small programs this one looks like.
    pub fn known_bug(&self, device: &DeviceInfo) -> Option<String> {
        let has = |name: &String| self.constructs.contains(name.as_str()) || *name == self.manner.status.name();
        let fits = |small: &&ShrunkProgram| small.has.iter().all(has) && !small.lacks.iter().any(has);
        let closeness = |bug: &Bug| bug.shrunk_programs.iter().filter(fits).map(|small| small.has.len()).max();
        let candidates = bugs::of_family(device).filter(|bug| self.is_smallest && bug.is_expected_on(device));
        let closest = candidates.filter(|bug| closeness(bug).is_some()).max_by_key(|bug| closeness(bug));
        closest.map(|bug| bug.name.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cause(status: Status, constructs: &[&'static str], is_smallest: bool) -> Cause {
        let manner = Manner::of(&Attempt { status, ..Attempt::default() });
        Cause { manner, constructs: constructs.iter().copied().collect(), is_smallest }
    }

    #[test]
    fn programs_share_a_cause_if_they_fail_alike_and_differ_only_in_what_is_incidental() {
        let first = cause(Status::Fail, &["int", "abs", "short"], true);
        for (later, is_shared) in [
            (cause(Status::Fail, &["uint", "abs"], false), true),
            (cause(Status::Fail, &["abs", "char", "loop"], true), true),
            (cause(Status::Fail, &["abs", "short", "loop"], false), false),
            (cause(Status::Fail, &["short"], true), false),
            (cause(Status::Crash, &["abs", "short"], true), false),
            (cause(Status::Fail, &["abs", "short", "barrier"], true), false),
        ] {
            assert_eq!(first.is_shared_by(&later), is_shared, "{later:?}");
        }
    }

    #[test]
    fn a_program_that_was_not_cut_down_to_the_end_takes_in_no_other() {
        let large = cause(Status::Fail, &["short", "loop", "barrier"], false);
        assert!(!large.is_shared_by(&cause(Status::Fail, &["barrier"], true)));
    }
}
