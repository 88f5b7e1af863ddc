//! Clears the memory that a launch does not depend on. What was left there takes room, differs from one capture to
//! the next, and may be private. A change is kept only if the launch then still gives the application's result.

use super::object::Object;
use super::trial_runs::TrialRuns;
use crate::pixels::{Depth, Image};
use std::ops::Range;

/// In an object over this size only an end of an eighth or more is cleared. Clearing less would cost more room than
/// it saves, since the object is often stored already as another launch's output.
const LARGE_BYTES: usize = 1 << 16;

pub fn clear(objects: &mut Vec<Object>, runs: &mut TrialRuns) {
    let mut clearing = Clearing { objects, runs };
    for index in 0..clearing.objects.len() {
        if clearing.objects[index].is_output && clearing.replace_start(index) {
            continue;
        }
        clearing.clear_end(index, |length, count| length - count..length);
        clearing.clear_end(index, |_, count| 0..count);
        clearing.clear_denormals(index);
    }
}

struct Clearing<'a, 'runs, 'device> {
    objects: &'a mut Vec<Object>,
    runs: &'a mut TrialRuns<'runs, 'device>,
}

impl Clearing<'_, '_, '_> {
    fn with(&self, index: usize, object: &Object) -> Vec<Object> {
        let mut objects = self.objects.clone();
        objects[index] = object.clone();
        objects
    }

    fn holds(&mut self, index: usize, object: &Object) -> bool {
        self.runs.ends_as_stated(&self.with(index, object))
    }

    fn keep_if_it_holds(&mut self, index: usize, object: Object) -> bool {
        let holds = self.holds(index, &object);
        if holds {
            self.objects[index] = object;
        }
        holds
    }

    /// An output that the kernel does not read starts as poison. If that is unsafe, or a part is left unwritten, it
    /// starts as filler where it is written and as zeros elsewhere. False if the kernel reads it.
    fn replace_start(&mut self, index: usize) -> bool {
        let output = Object { reads_start: false, ..self.objects[index].clone() };
        let shape = output.after.shape();
        let filled = with_filler(&output, 0..shape.len(), true).before;
        let trial = self.with(index, &Object { before: filled.clone(), ..output.clone() });
        let Some(results) = self.runs.outputs(&trial, &|_| {}) else { return false };
        let result = &results[&output.name];
        let mut cleared = Object { before: filled.clone(), ..output.clone() };
        if *result == output.after {
            let poisoned = Object { starts_as_poison: true, ..output.clone() };
            if output.can_start_as_poison && self.keep_if_it_holds(index, poisoned) {
                return true;
            }
        }
        for at in differing(result, &output.after) {
            if result.bits(at) != filled.bits(at) || output.before.bits(at) != output.after.bits(at) {
                return false;
            }
            set_to_zero(&mut cleared, at);
        }
        // A kernel may write the filler's very value, as one does that sets flags to 1.
        for at in differing(&output.before, &output.after).filter(|&at| output.after.bits(at) == filled.bits(at)) {
            set_bits_to_zero(&mut cleared.before, at);
        }
        self.keep_if_it_holds(index, cleared)
    }

    /// Clears as many values as it can. `end` says where so many of them are, in an object of some length.
    fn clear_end(&mut self, index: usize, end: impl Fn(usize, usize) -> Range<usize>) {
        let object = self.objects[index].clone();
        let shape = object.before.shape();
        let bytes = |count: usize| {
            let values = end(shape.len(), count);
            values.start * shape.depth.bytes()..values.end * shape.depth.bytes()
        };
        let is_clear = |count| object.before.bytes()[bytes(count)].iter().all(|byte| *byte == 0);
        let cleared = largest_that_holds(0, shape.len(), is_clear);
        let least = cleared + if shape.bytes() > LARGE_BYTES { shape.len() / 8 } else { 1 };
        let mut is_unused = |count: usize| {
            object.before.bytes()[bytes(count)] == object.after.bytes()[bytes(count)]
                && self.holds(index, &with_filler(&object, end(shape.len(), count), true))
        };
        if least <= shape.len() && is_unused(least) {
            let count = largest_that_holds(least, shape.len(), is_unused);
            self.keep_if_it_holds(index, with_filler(&object, end(shape.len(), count), false));
        }
    }

    /// A device that has no denormals could else not be judged by the case.
    fn clear_denormals(&mut self, index: usize) {
        let mut object = self.objects[index].clone();
        if !object.before.has_denormal() {
            return;
        }
        for (at, value) in self.objects[index].before.values::<f32>().iter().enumerate() {
            if value.is_subnormal() && object.before.bits(at) == object.after.bits(at) {
                set_to_zero(&mut object, at);
            }
        }
        self.keep_if_it_holds(index, object);
    }
}

/// The largest number up to `most` for which `holds` is true, as it is for `least`. It is mostly near `least`.
fn largest_that_holds(mut least: usize, mut most: usize, mut holds: impl FnMut(usize) -> bool) -> usize {
    let mut step = 1usize;
    while least < most {
        let tried = least + step.min((most - least).div_ceil(2));
        if holds(tried) {
            least = tried;
            step = step.saturating_mul(16);
        } else {
            most = tried - 1;
        }
    }
    least
}

/// The indices of the values that differ.
fn differing<'a>(a: &'a Image, b: &'a Image) -> impl Iterator<Item = usize> + 'a {
    const VALUES: usize = 256;
    let size = VALUES * a.shape().depth.bytes();
    let chunks = a.bytes().chunks(size).zip(b.bytes().chunks(size)).enumerate().filter(|(_, (a, b))| a != b);
    let indices = chunks.flat_map(move |(chunk, _)| chunk * VALUES..a.shape().len().min((chunk + 1) * VALUES));
    indices.filter(|&index| a.bits(index) != b.bits(index))
}

fn set_to_zero(object: &mut Object, index: usize) {
    set_bits_to_zero(&mut object.before, index);
    set_bits_to_zero(&mut object.after, index);
}

fn set_bits_to_zero(image: &mut Image, index: usize) {
    let size = image.shape().depth.bytes();
    image.bytes_mut()[index * size..][..size].fill(0);
}

/// The object with other values in this range, both before the launch and after it: zeros, or else a value that
/// stands out, but that is harmless as an index or as the end of a loop.
fn with_filler(object: &Object, range: Range<usize>, stands_out: bool) -> Object {
    let depth = object.before.shape().depth;
    let value: Vec<u8> = match depth {
        _ if !stands_out => vec![0],
        _ if object.reading.is_guess => vec![1, 0, 0, 0],
        Depth::U8 | Depth::I8 | Depth::U16 | Depth::I16 => 123u16.to_le_bytes()[..depth.bytes()].into(),
        _ => depth.encode(if depth.is_float() { 3.25 } else { 1.0 }).to_le_bytes()[..depth.bytes()].into(),
    };
    let bytes = range.start * depth.bytes()..range.end * depth.bytes();
    let filler = value.repeat(bytes.end.div_ceil(value.len()));
    let mut filled = object.clone();
    for image in [&mut filled.before, &mut filled.after] {
        image.bytes_mut()[bytes.clone()].copy_from_slice(&filler[bytes.clone()]);
    }
    filled
}

#[test]
fn the_search_finds_the_very_limit() {
    for limit in [3, 4, 19, 777, 999, 1000] {
        assert_eq!(largest_that_holds(3, 1000, |count| count <= limit), limit);
    }
}
