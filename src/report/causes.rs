//! How a group of failures is shown, on the first page and among the changes.

use super::lists::{Count, Lists, check_link};
use crate::assess::{Assessment, Cause, explanations};
use crate::record::{Picture, Record};
use crate::store::Run;
use minijinja::{Value, context};
use serde::Serialize;

#[derive(Serialize)]
struct PartView<'a> {
    name: &'a str,
    is_building_block: bool,
    checks: Count,
}

/// The views of the wanted causes, in their order.
pub fn views(assessment: &Assessment, lists: &mut Lists, is_wanted: impl Fn(&Cause) -> bool) -> Vec<Value> {
    let wanted = assessment.causes.iter().enumerate().filter(|(_, cause)| is_wanted(cause));
    wanted.map(|(index, cause)| view(cause, lists.count(index), &assessment.run, lists)).collect()
}

fn view(cause: &Cause, checks: Count, run: &Run, lists: &mut Lists) -> Value {
    let Cause { device, shared, fails_the_run, .. } = cause;
    let example = &run.records[cause.example];
    let example = context! {
        id => example.id,
        link => check_link(example),
        reason => example.reason,
        // The group has named its bug.
        notes => explanations(example)[example.bugs().count()..],
        first => example.first_wrong_stage().map(|failure| &failure.first),
        channel_word => if crate::features::function_tested_by(example.case_id()).is_some() { "lane" } else { "channel" },
        pictures => telling_pictures(example),
    };
    let bug = cause.bug.map(|bug| context! { name => bug.name, clause => bug.clause, link => bug.link });
    let sentence = cause.sentence();
    let impact = cause.impact.words();
    context! { device, sentence, impact, bug, shared, fails_the_run, checks, example, parts => parts(cause, lists) }
}

fn parts<'a>(cause: &'a Cause, lists: &mut Lists) -> Vec<PartView<'a>> {
    let mut views = Vec::new();
    for part in &cause.parts {
        let title = format!("On {}, `{}` only: {}", cause.device, part.name, cause.sentence());
        let checks = lists.add(title, part.members.clone());
        views.push(PartView { name: &part.name, is_building_block: part.is_building_block, checks });
    }
    views
}

/// The expected and actual pictures that hold the first wrong value, and the difference.
fn telling_pictures(record: &Record) -> Vec<&Picture> {
    let first_channel = record.first_wrong_stage().and_then(|failure| Some(failure.first.as_ref()?.channel));
    let has_own_pictures = record.pictures.iter().any(|picture| picture.channel == first_channel);
    let channel = if has_own_pictures { first_channel } else { None };
    let find = |(role, channel)| record.pictures.iter().find(|own| own.role == role && own.channel == channel);
    [("expected", channel), ("actual", channel), ("difference", None)].into_iter().filter_map(find).collect()
}
