//! Every operation, by its name.

use crate::features;
use crate::generated;
use crate::ops;
use crate::task::{Definition, Operation, user};

/// The operations that cases may name.
#[derive(Clone)]
pub struct Registry(Vec<Definition>);

impl Default for Registry {
    fn default() -> Self {
        Registry([ops::definitions(), features::definitions(), generated::definitions()].concat())
    }
}

impl Registry {
    pub fn add<O: Operation>(&mut self) {
        assert!(self.find(O::NAME).is_err(), "there is already an operation named `{}`", O::NAME);
        self.0.push(user::definition::<O>());
    }

    pub fn find(&self, name: &str) -> Result<Definition, String> {
        let found = self.0.iter().find(|definition| definition.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| crate::names::unknown("operation", name, self.names()))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|definition| definition.name)
    }
}
