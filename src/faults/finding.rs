//! What became of a fault.

use super::Fault;
use crate::names::named_enum;
use crate::record::Status;
use serde::Serialize;

named_enum! {
    /// A fate outranks those that come after it here.
    pub enum Detection as "fate" {
        Caught = "caught",
        Survived = "survived",
        DoesNotBuild = "does not build",
        DoesNotApply = "does not apply",
    }
}

#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub kind: String,
    pub about: String,
    pub fate: Detection,
    pub catches: Vec<Catch>,
    pub checks_tried: usize,
}

#[derive(Serialize)]
pub struct Catch {
    pub case: String,
    pub id: String,
    pub device: String,
    pub status: Status,
    pub reason: String,
}

impl Finding {
    pub fn of(fault: &Fault) -> Self {
        Finding {
            name: fault.name.clone(),
            kind: fault.kind.clone(),
            about: fault.about.clone(),
            fate: Detection::DoesNotApply,
            catches: Vec::new(),
            checks_tried: 0,
        }
    }

    pub fn is_caught_by(&self, case: &str) -> bool {
        self.catches.iter().any(|catch| catch.case == case)
    }
}
