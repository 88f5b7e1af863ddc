//! The memory of a launch, as a case holds it.

use super::reading::Reading;
use super::tolerance::Allowed;
use crate::pixels::{Depth, Image, Shape};
use anyhow::Result;

/// What the names of inputs end in that hold an output's first contents: the application's, or ours.
pub const START: &str = "_before";
pub const FILLER: &str = "_filler";

/// One piece of memory in a case: an image object, or buffers that overlap.
#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub reading: Reading,
    pub before: Image,
    pub after: Image,
    pub is_output: bool,
    /// Whether an output's result may depend on what it held. If not, `before` is filler.
    pub reads_start: bool,
    pub can_start_as_poison: bool,
    /// Then `before` is not used.
    pub starts_as_poison: bool,
    pub tolerance: Allowed,
    pub is_writable: bool,
}

impl Object {
    /// As it was recorded. It is an output if the launch changed it.
    pub fn new(name: String, reading: Reading, shape: Shape, before: &[u8], after: &[u8]) -> Result<Self> {
        let shape = shape.checked().map_err(anyhow::Error::msg)?;
        let is_output = before != after;
        let before = Image::from_bytes(shape, before);
        Ok(Object {
            name,
            reading,
            after: if is_output { Image::from_bytes(shape, after) } else { before.clone() },
            before,
            is_output,
            reads_start: true,
            can_start_as_poison: false,
            starts_as_poison: false,
            tolerance: Allowed::default(),
            is_writable: is_output,
        })
    }

    /// The name of the case's input that holds `before`.
    pub fn input_name(&self) -> String {
        match (self.is_output, self.reads_start) {
            (false, _) => self.name.clone(),
            (true, true) => format!("{}{START}", self.name),
            (true, false) => format!("{}{FILLER}", self.name),
        }
    }

    /// Each byte becomes a channel.
    pub fn read_as_bytes(&mut self, basis: &'static str) {
        let old = self.after.shape();
        let channels = if old.pixel_bytes() <= 16 { old.pixel_bytes() } else { old.depth.bytes() };
        let shape = Shape::new(old.row_bytes() / channels, old.height, channels, Depth::U8);
        self.reading = Reading { depth: Depth::U8, channels, basis, is_guess: false };
        self.before = Image::from_bytes(shape, self.before.bytes());
        self.after = Image::from_bytes(shape, self.after.bytes());
    }
}
