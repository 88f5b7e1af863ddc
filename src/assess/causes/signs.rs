//! What wrong values look like, and the words for that.

use super::{listed, tally};
use crate::record::{Lanes, Place, Symptom, Wrongness};
use crate::store::Entry;
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign<'a> {
    Wrongness(Wrongness),
    /// A stage that is not the usual output.
    Stage(&'a str),
    Channels(&'a [usize]),
    Lanes(&'a Lanes),
    /// The wrong pixels lie along one or more edges.
    AtEdges,
}

pub fn symptom_of(entry: &Entry) -> Option<&Symptom> {
    entry.first_wrong_stage()?.symptom.as_ref()
}

pub fn of(entry: &Entry) -> Vec<Sign<'_>> {
    let mut signs = Vec::from_iter(stage_of(entry).map(Sign::Stage));
    let Some(symptom) = symptom_of(entry) else { return signs };
    if symptom.wrongness != Wrongness::Other {
        signs.push(Sign::Wrongness(symptom.wrongness));
    }
    if !symptom.channels.is_empty() {
        signs.push(Sign::Channels(&symptom.channels));
    }
    signs.extend(symptom.lanes.as_ref().map(Sign::Lanes));
    if place_of(entry).is_some_and(|place| place != Place::Everywhere) {
        signs.push(Sign::AtEdges);
    }
    signs
}

fn is_list_of_calls(entry: &Entry) -> bool {
    crate::features::function_tested_by(entry.case_id()).is_some()
}

/// The name of an output tells nothing, and the stage of a built-in function only repeats its name.
fn stage_of(entry: &Entry) -> Option<&str> {
    let stage = entry.first_wrong_stage()?.stage.as_deref()?;
    (!["dst", "out", "image"].contains(&stage) && !is_list_of_calls(entry)).then_some(stage)
}

/// The output of a built-in function is a list of calls, which has no sides.
fn place_of(entry: &Entry) -> Option<Place> {
    let place = symptom_of(entry)?.place;
    (!is_list_of_calls(entry) && place != Place::Scattered).then_some(place)
}

/// Such as "`u8` values are off by one, mostly at the borders". It tells only what holds for over half of the checks.
pub fn clause(entries: &[&Entry], is_unwritten: bool) -> String {
    let mut state = if is_unwritten { "left unwritten".into() } else { "wrong".to_string() };
    let mut details = Vec::from_iter(places(entries));
    for (sign, count) in tally(entries.iter().flat_map(|entry| of(entry))) {
        let Some(mostly) = hedge(count, entries.len()) else { continue };
        match sign {
            Sign::Wrongness(wrongness) => state = format!("{mostly}{}", wrongness_words(wrongness)),
            Sign::Stage(name) => details.push(format!("{mostly}starting in the stage `{name}`")),
            Sign::Channels(channels) => {
                let noun = if entries.iter().all(|entry| is_list_of_calls(entry)) { "lane" } else { "channel" };
                details.push(format!("{mostly}in {} only", numbered(noun, channels)));
            }
            Sign::Lanes(Lanes { width, wrong }) => {
                details.push(format!("{mostly}in {} of every {width}", numbered("lane", wrong)));
            }
            Sign::AtEdges => {}
        }
    }
    let subject = common_depth(entries).map_or("values".into(), |depth| format!("`{depth}` values"));
    [vec![format!("{subject} are {state}")], details].concat().join(", ")
}

/// Nothing for nine in ten, "mostly" for over half, and `None` for what is too rare to tell.
fn hedge(count: usize, total: usize) -> Option<&'static str> {
    if 10 * count >= 9 * total { Some("") } else { (2 * count > total).then_some("mostly ") }
}

/// The commonest place.
fn places(entries: &[&Entry]) -> Option<String> {
    let counts = tally(entries.iter().filter_map(|entry| place_of(entry)));
    let (place, count) = counts.iter().min_by_key(|(_, count)| Reverse(**count))?;
    Some(format!("{}{}", hedge(*count, entries.len())?, place_words(*place)))
}

fn common_depth(entries: &[&Entry]) -> Option<crate::pixels::Depth> {
    let depth_of = |entry: &Entry| symptom_of(entry)?.depth;
    let first = depth_of(entries[0])?;
    entries.iter().all(|entry| depth_of(entry) == Some(first)).then_some(first)
}

fn numbered(noun: &str, numbers: &[usize]) -> String {
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, listed(numbers))
}

fn wrongness_words(wrongness: Wrongness) -> &'static str {
    match wrongness {
        Wrongness::Unwritten => "left unwritten",
        Wrongness::Nan => "NaN",
        Wrongness::OffByOne => "off by one",
        Wrongness::SlightlyOff => "slightly off",
        Wrongness::SignOfZero => "zeros of the wrong sign",
        Wrongness::Zero => "wrongly zero",
        Wrongness::Other => "wrong",
    }
}

fn place_words(place: Place) -> &'static str {
    match place {
        Place::Everywhere => "all over the output",
        Place::FirstRows => "in the first rows",
        Place::LastRows => "in the last rows",
        Place::FirstColumns => "in the first columns",
        Place::LastColumns => "in the last columns",
        Place::Borders => "at the borders",
        Place::Scattered => "here and there",
    }
}
