//! How a group of failures is shown, on the first page and among the changes.

use super::lists::{Count, Lists, check_link};
use crate::assess::Cause;
use crate::record::{Picture, Record};
use crate::store::Run;
use minijinja::{Value, context};
use serde::Serialize;

/// A group, or those of its members that are new.
pub struct Share<'a> {
    /// The group's place among the assessment's.
    pub index: usize,
    pub cause: &'a Cause,
    pub members: Vec<usize>,
}

#[derive(Serialize)]
struct PartView<'a> {
    name: &'a str,
    is_building_block: bool,
    checks: Count,
}

impl<'a> Share<'a> {
    /// The wanted groups, each whole.
    pub fn all_of(causes: &'a [Cause], is_wanted: impl Fn(&Cause) -> bool) -> Vec<Self> {
        let wanted = causes.iter().enumerate().filter(|(_, cause)| is_wanted(cause));
        wanted.map(|(index, cause)| Share { index, cause, members: cause.members.clone() }).collect()
    }

    pub fn example(&self) -> usize {
        if self.members.contains(&self.cause.example) { self.cause.example } else { self.members[0] }
    }

    fn is_whole(&self) -> bool {
        self.members.len() == self.cause.members.len()
    }

    pub fn view(&self, run: &Run, lists: &mut Lists) -> Value {
        let Cause { device, sentence, shared, .. } = self.cause;
        let whole = lists.count(self.index);
        let checks = if self.is_whole() {
            lists.count(self.index)
        } else {
            lists.add(format!("New on {device}: {sentence}"), self.members.clone())
        };
        let parts = if self.is_whole() { self.parts(lists) } else { Vec::new() };
        let example = &run.records[self.example()];
        let example = context! {
            id => example.id,
            link => check_link(example),
            reason => example.reason,
            first => example.first_wrong_stage().map(|failure| &failure.first),
            pictures => telling_pictures(example),
        };
        context! { device, sentence, shared, checks, whole, parts, example }
    }

    fn parts(&self, lists: &mut Lists) -> Vec<PartView<'a>> {
        let Cause { device, sentence, parts, .. } = self.cause;
        let mut views = Vec::new();
        for part in parts {
            let checks = lists.add(format!("On {device}, `{}` only: {sentence}", part.name), part.members.clone());
            views.push(PartView { name: &part.name, is_building_block: part.is_building_block, checks });
        }
        views
    }
}

/// The expected and actual pictures that hold the first wrong value, and the difference.
fn telling_pictures(record: &Record) -> Vec<&Picture> {
    let first_channel = record.first_wrong_stage().and_then(|failure| Some(failure.first.as_ref()?.channel));
    let has_own_pictures = record.pictures.iter().any(|picture| picture.channel == first_channel);
    let channel = if has_own_pictures { first_channel } else { None };
    let find = |(role, channel)| record.pictures.iter().find(|own| own.role == role && own.channel == channel);
    [("expected", channel), ("actual", channel), ("difference", None)].into_iter().filter_map(find).collect()
}
