//! Lists a device's failures by bug. Those that the catalogue does not know are sorted into a few groups that are likely
//! to have one cause each. No exit status depends on this.
//!
//! Failures are first parted by their *manner*, such as a crash or a stray write. Wrong values are parted further, by
//! a *sign* that they show, such as being off by one, or by a *feature* of their checks, such as a variant.

mod features;
mod manner;
mod signs;
#[cfg(test)]
mod tests;

use crate::bugs::{self, Bug};
use crate::record::{Formality, Impact};
use crate::store::{Entry, Meaning, Run};
use features::{Feature, Passes, is_telling};
use indexmap::IndexMap;
use manner::Manner;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// Wrong values that are left after this many groups stay together.
const MOST_SPLITS: usize = 12;

/// Failures of one device that are one bug or formality, or that look alike.
#[derive(Debug)]
pub struct Cause {
    pub device: String,
    pub bug: Option<&'static Bug>,
    pub impact: Impact,
    /// Either all of its members fail the run, or none does.
    pub fails_the_run: bool,
    /// What goes wrong. Names are in backticks, as in a record's reason.
    pub clause: String,
    /// What these checks have in common and most passing ones lack.
    pub shared: Option<String>,
    /// Indices into the run's records.
    pub members: Vec<usize>,
    /// The member that shows the symptom best.
    pub example: usize,
    /// The members by what they test, the most first.
    pub parts: Vec<Part>,
}

/// The members of a group that test one operation, one built-in function or one of the user's kernels.
#[derive(Debug)]
pub struct Part {
    pub name: String,
    pub is_building_block: bool,
    pub members: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Member<'a> {
    index: usize,
    entry: &'a Entry,
}

/// What a failure's group goes by.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Bug(String),
    Formality(Formality),
    Unknown(Impact, Manner),
}

/// In the order of the devices. What fails the run comes first, then the gravest, and then the largest.
/// A waived failure is in none, and a check that shows several bugs is in several.
pub fn causes(run: &Run) -> Vec<Cause> {
    let mut failures = HashMap::<&str, Vec<Member>>::new();
    for (index, entry) in run.records.iter().enumerate() {
        if entry.status.is_failure() && entry.meaning != Meaning::Waived {
            failures.entry(&entry.device).or_default().push(Member { index, entry });
        }
    }
    let records = run.records_by_device();
    let mut causes = Vec::new();
    for key in run.info.devices.iter().map(|device| device.info.key.as_str()) {
        if let Some(own) = failures.remove(key) {
            causes.extend(of_device(own, &Passes::among(&records[key])));
        }
    }
    causes
}

fn of_device(mut failures: Vec<Member>, passes: &Passes) -> Vec<Cause> {
    // Records come in the order in which their checks ended, which differs from run to run.
    failures.sort_by_key(|member| &member.entry.id);
    let mut by_key = IndexMap::<(bool, Key), Vec<Member>>::new();
    for member in failures {
        for key in keys_of(member.entry) {
            by_key.entry((member.entry.meaning.fails_the_run(), key)).or_default().push(member);
        }
    }
    let mut causes = Vec::new();
    for ((_, key), members) in by_key {
        let is_mixed = matches!(key, Key::Unknown(_, Manner::WrongValues));
        let groups = if is_mixed { split(members, passes) } else { vec![members] };
        causes.extend(groups.iter().map(|group| describe(&key, group, passes)));
    }
    causes.sort_by_key(|cause| (!cause.fails_the_run, cause.impact, Reverse(cause.members.len())));
    causes
}

fn keys_of(entry: &Entry) -> Vec<Key> {
    match entry.impact.unwrap_or(Impact::WrongResults) {
        Impact::Formality => bugs::formalities(entry).into_iter().map(Key::Formality).collect(),
        _ if entry.bug.is_some() => entry.bugs().cloned().map(Key::Bug).collect(),
        impact => vec![Key::Unknown(impact, Manner::of(entry))],
    }
}

/// Takes off the best group, again and again.
fn split<'a>(mut rest: Vec<Member<'a>>, passes: &Passes) -> Vec<Vec<Member<'a>>> {
    let mut groups = Vec::new();
    while groups.len() < MOST_SPLITS {
        let Some(likeness) = strongest_likeness(&rest, passes) else { break };
        let (group, others) = rest.into_iter().partition(|member| likeness.holds_for(member.entry));
        groups.push(group);
        rest = others;
    }
    if !rest.is_empty() {
        groups.push(rest);
    }
    groups
}

/// What may hold a group of wrong values together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness<'a> {
    Sign(signs::Sign<'a>),
    Feature(Feature<'a>),
}

impl<'a> Likeness<'a> {
    fn all_of(entry: &'a Entry) -> Vec<Self> {
        let signs = signs::of(entry).into_iter().map(Likeness::Sign);
        signs.chain(features::of(entry).into_iter().map(Likeness::Feature)).collect()
    }

    fn holds_for(self, entry: &'a Entry) -> bool {
        Likeness::all_of(entry).contains(&self)
    }
}

/// The one that joins the most failures. A feature counts for less, the more passing checks have it too.
fn strongest_likeness<'a>(failures: &[Member<'a>], passes: &Passes) -> Option<Likeness<'a>> {
    let strength = |likeness: Likeness, count: usize| match likeness {
        Likeness::Sign(_) => count as f64,
        Likeness::Feature(feature) if passes.mostly_lack(feature) && is_telling(count, passes.count_with(feature)) => {
            let failing_share = count as f64 / (count + passes.count_with(feature)) as f64;
            count as f64 * failing_share.sqrt()
        }
        Likeness::Feature(_) => 0.0,
    };
    let mut strongest = None;
    // A likeness must be worth more than one failure alone.
    let mut greatest = 1.0;
    for (likeness, count) in tally(failures.iter().flat_map(|member| Likeness::all_of(member.entry))) {
        if strength(likeness, count) > greatest {
            greatest = strength(likeness, count);
            strongest = Some(likeness);
        }
    }
    strongest
}

fn describe(key: &Key, group: &[Member], passes: &Passes) -> Cause {
    let entries: Vec<&Entry> = group.iter().map(|member| member.entry).collect();
    let parts = parts(group);
    let (bug, impact, clause) = match key {
        Key::Bug(name) => {
            let bug = bugs::named(name).expect("the name comes from the catalogue");
            (Some(bug), bug.impact, bug.sentence.clone())
        }
        Key::Formality(formality) => (None, Impact::Formality, formality.sentence().into()),
        Key::Unknown(impact, manner) => (None, *impact, clause_of_group(manner, &entries, &parts)),
    };
    Cause {
        device: entries[0].device.clone(),
        bug,
        impact,
        fails_the_run: entries[0].meaning.fails_the_run(),
        clause,
        shared: if matches!(key, Key::Unknown(..)) { passes.what_sets_apart(&entries) } else { None },
        members: group.iter().map(|member| member.index).collect(),
        example: example(group, &parts[0].name),
        parts,
    }
}

fn clause_of_group(manner: &Manner, entries: &[&Entry], parts: &[Part]) -> String {
    let symptom = manner.clause(entries);
    match (parts, features::common_family(entries)) {
        ([only], _) => format!("in `{}`, {symptom}", only.name),
        ([first, second], _) => format!("in `{}` and `{}`, {symptom}", first.name, second.name),
        (_, Some(family)) => format!("in {} functions of the family “{family}”, {symptom}", parts.len()),
        _ => symptom,
    }
}

impl Cause {
    /// The clause, to stand by itself. That of a bug may start with the name of a function, which must keep its case.
    pub fn sentence(&self) -> String {
        if self.bug.is_some() || self.impact == Impact::Formality {
            return format!("{}.", self.clause);
        }
        format!("{}{}.", self.clause[..1].to_uppercase(), &self.clause[1..])
    }
}

fn parts(group: &[Member]) -> Vec<Part> {
    let mut by_name = BTreeMap::<&str, Part>::new();
    for Member { index, entry } in group {
        let name = tested_by(entry);
        let is_building_block = crate::features::is_building_block(&entry.op);
        let part = by_name.entry(name).or_insert(Part { name: name.into(), is_building_block, members: Vec::new() });
        part.members.push(*index);
    }
    let mut parts: Vec<Part> = by_name.into_values().collect();
    parts.sort_by_key(|part| Reverse(part.members.len()));
    parts
}

/// The operation, unless that says too little.
fn tested_by(entry: &Entry) -> &str {
    match crate::features::function_tested_by(entry.case_id()) {
        Some(function) => function.name,
        None if entry.op == crate::case::CUSTOM => &entry.case_id().name,
        None => &entry.op,
    }
}

/// Of those with pictures, a typical one, in a stage that is large enough to see what is wrong.
fn example(group: &[Member], largest_part: &str) -> usize {
    const AMPLE_SIDE: usize = 32;
    let usual = tally(group.iter().flat_map(|member| signs::of(member.entry)));
    let merit = |entry: &Entry| {
        let is_pictured = entry.pictures.iter().any(|picture| picture.role != "result");
        let is_usual = |sign: &&signs::Sign| 2 * usual[*sign] > group.len();
        let usual_signs = signs::of(entry).iter().filter(is_usual).count();
        let shorter_side = signs::symptom_of(entry).map_or(0, |symptom| symptom.size[0].min(symptom.size[1]));
        (is_pictured, tested_by(entry) == largest_part, usual_signs, shorter_side.min(AMPLE_SIDE))
    };
    group.iter().min_by_key(|member| Reverse(merit(member.entry))).expect("a group has a member").index
}

fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// "a", "a and b", or "a, b and c".
fn listed<T: ToString>(items: &[T]) -> String {
    let mut texts: Vec<String> = items.iter().map(T::to_string).collect();
    let last = texts.pop().unwrap_or_default();
    if texts.is_empty() { last } else { format!("{} and {last}", texts.join(", ")) }
}
