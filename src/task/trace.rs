//! The named stages of one pass through a reference.

use super::{Allowance, Expected, Images};
use crate::pixels::Image;

#[derive(Clone)]
pub struct Stage {
    pub name: String,
    pub expected: Expected,
    /// Whether later stages are computed from this one.
    pub feeds_on: bool,
}

#[derive(Default)]
pub struct Trace<'a> {
    pub allowance: Allowance,
    /// A device's own stages. Going on from these keeps errors from piling up into a loose bound.
    pub taps: Option<&'a Images>,
    pub stages: Vec<Stage>,
}

impl Trace<'_> {
    /// Records a stage, and returns what later stages must be computed from.
    pub fn stage(&mut self, name: &str, expected: impl Into<Expected>) -> Image {
        let expected = expected.into();
        let next = self.taps.and_then(|taps| taps.get(name)).unwrap_or(&expected.image).clone();
        self.stages.push(Stage { name: name.into(), expected, feeds_on: true });
        next
    }

    /// Records a result that nothing else is computed from.
    pub fn output(&mut self, name: &str, expected: impl Into<Expected>) {
        self.stages.push(Stage { name: name.into(), expected: expected.into(), feeds_on: false });
    }

    pub fn is_tapped(&self, name: &str) -> bool {
        self.taps.is_some_and(|taps| taps.contains_key(name))
    }
}
