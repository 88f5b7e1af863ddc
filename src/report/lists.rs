//! Links into the page of checks. A number that no filter can express links to a list of exactly its records.

use crate::assess::Cause;
use crate::record::Record;
use serde::Serialize;

pub struct List {
    pub title: String,
    /// Indices into the run's records.
    pub members: Vec<usize>,
    /// Empty, or for each member a sentence that its row shows.
    pub notes: Vec<String>,
}

pub struct Lists(pub Vec<List>);

/// A number of checks, and where to see them.
#[derive(Serialize)]
pub struct Count {
    pub count: usize,
    pub link: String,
}

impl Lists {
    /// The groups of failures come first, so that each has the list of its own index.
    pub fn of_causes(causes: &[Cause]) -> Self {
        let list = |cause: &Cause| List {
            title: format!("On {}: {}", cause.device, cause.sentence()),
            members: cause.members.clone(),
            notes: Vec::new(),
        };
        Lists(causes.iter().map(list).collect())
    }

    pub fn add(&mut self, title: String, members: Vec<usize>) -> Count {
        self.add_with_notes(title, members, Vec::new())
    }

    pub fn add_with_notes(&mut self, title: String, members: Vec<usize>, notes: Vec<String>) -> Count {
        self.0.push(List { title, members, notes });
        self.count(self.0.len() - 1)
    }

    pub fn count(&self, index: usize) -> Count {
        Count { count: self.0[index].members.len(), link: filter_link([("list", index.to_string().as_str())]) }
    }
}

pub fn filter_link<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    format!("checks.html#{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

pub fn check_link(record: &Record) -> String {
    filter_link([("check", record.id.to_string().as_str()), ("on", &record.device)])
}
