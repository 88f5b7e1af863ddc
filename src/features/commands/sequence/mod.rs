//! Seeded sequences of calls, as a long-running application makes them.
//!
//! A sequence is a list of steps, such as a launch or the release of a buffer. A step makes whatever it needs and does
//! not find, so any part of the list is a valid sequence too. That is how a failing one is cut down.

mod contexts;
mod launches;
mod order;
mod steps;
#[cfg(test)]
mod tests;
mod transfers;

use super::writer::Writer;
use super::{Commands, Ending};
use crate::pixels::Random;
use crate::pixels::pattern::random;
use crate::plan::calls::*;
use crate::problem::require;
use crate::task::{Prepared, Request};
use contexts::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashMap;

pub const NAME: &str = "call_sequence";
/// What a seed gives may change only with this.
pub const VERSION: u32 = 1;
const USUAL_STEPS: usize = 200;
const MOST_STEPS: usize = 20_000;
/// Of the output.
const ROW_BYTES: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    version: u32,
    seed: u64,
    #[serde(default = "usual_steps")]
    steps: usize,
    /// The steps that are taken, counted from 0, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<Vec<usize>>,
}

fn usual_steps() -> usize {
    USUAL_STEPS
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    require!(params.version == VERSION, "params.version", "there is only version {VERSION} of the sequences");
    require!((1..=MOST_STEPS).contains(&params.steps), "params.steps", "`steps` must be 1 to {MOST_STEPS}");
    let taken = params.taken();
    let is_valid = taken.is_sorted_by(|a, b| a < b) && taken.iter().all(|step| *step < params.steps);
    require!(is_valid, "params.only", "`only` must list steps from 0 to {} in rising order", params.steps - 1);
    let seed = params.seed;
    let commands = Commands::new(request, Box::new(move |writer| write(writer, seed, &taken)))?;
    Ok(Box::new(Commands { shorter: Some(Box::new(move || params.shorter())), ..commands }))
}

impl Params {
    fn taken(&self) -> Vec<usize> {
        self.only.clone().unwrap_or_else(|| (0..self.steps).collect())
    }

    /// Without one half of the steps, then without a quarter, and so on. Later steps go first, as fewer depend on them.
    fn shorter(&self) -> Vec<Value> {
        let taken = self.taken();
        let mut shorter = Vec::new();
        let mut length = taken.len().next_power_of_two() / 2;
        while length > 0 {
            for start in (0..taken.len()).step_by(length).rev() {
                let only = [&taken[..start], &taken[taken.len().min(start + length)..]].concat();
                shorter.push(json!(Params { only: Some(only), ..self.clone() }));
            }
            length /= 2;
        }
        shorter
    }
}

/// What a sequence may use. Some go without, so that any device can run them, and so that a failure tells more.
#[derive(Clone, Copy)]
struct Themes {
    images: bool,
    contexts: bool,
    new_contexts: bool,
    failures: bool,
}

impl Themes {
    fn of(seed: u64) -> Themes {
        let rest = seed % 7;
        Themes { images: !seed.is_multiple_of(3), contexts: rest >= 4, new_contexts: rest == 5, failures: rest == 6 }
    }
}

struct Sequence<'w, 'a> {
    writer: &'w mut Writer<'a>,
    seed: u64,
    themes: Themes,
    /// For the choices of the present step.
    random: Random,
    /// That of the present step.
    context: Context,
    /// The others that exist, by their numbers.
    resting: HashMap<usize, Context>,
    /// How often each thing has been made, by its context, its kind and its slot.
    makings: HashMap<[usize; 3], u64>,
    /// A user event that holds commands back. Until it is set, nothing may be waited for or released.
    gate: Option<EventId>,
    /// The output, which gets all that is read, one after the other.
    reads: Place,
    read_bytes: usize,
}

fn write(writer: &mut Writer, seed: u64, taken: &[usize]) -> Ending {
    let mut sequence = Sequence {
        reads: writer.output("reads", ROW_BYTES, 0),
        writer,
        seed,
        themes: Themes::of(seed),
        random: Random::new(seed),
        context: Context::main(),
        resting: HashMap::new(),
        makings: HashMap::new(),
        gate: None,
        read_bytes: 0,
    };
    for &step in taken {
        sequence.random = Random::new(random(seed, step as u64));
        sequence.take_step()?;
    }
    sequence.end();
    Ok(())
}

impl Sequence<'_, '_> {
    /// Room in the output.
    fn place_for(&mut self, bytes: usize) -> Place {
        self.read_bytes += bytes;
        self.reads.plus(self.read_bytes - bytes)
    }

    /// For the choices in making a thing. They do not depend on the step that is the first to need it.
    fn random_for(&mut self, kind: usize, slot: usize) -> Random {
        let count = self.makings.entry([self.context.number, kind, slot]).or_default();
        *count += 1;
        let thing = 100 * self.context.number + 10 * kind + slot;
        Random::new(random(!self.seed, 1000 * *count + thing as u64))
    }

    fn end(mut self) {
        for number in (0..contexts::CONTEXTS).rev() {
            if number == self.context.number || self.resting.contains_key(&number) {
                self.enter(number);
                self.read_everything();
                self.wait_for_everything();
                self.close_context(false);
            }
        }
        // The rest of the last row.
        let spare = ROW_BYTES - self.read_bytes % ROW_BYTES;
        let place = self.place_for(spare);
        self.writer.fill_from_source(place, spare);
        self.writer.set_rows(self.reads, self.read_bytes / ROW_BYTES);
    }
}
