//! The sets of arguments that a function is tried on.

use super::call::{Arithmetic, Call, Column, Truth};
use super::function::Draw;
use super::overload::Overload;
use super::random::{Random, lowest_exponent};
use super::specials::{bits_of, specials};
use crate::digest::stable_hash;
use crate::names::named_enum;
use crate::pixels::Depth;

named_enum! {
    pub enum Set as "set of values" {
        /// Special values, every exponent, ties, the ends of the domain and the ranges of pixels.
        Wide = "wide",
        /// The same, and four times as many.
        Dense = "dense",
        /// Moderate arguments with finite results, as relaxed math asks for.
        Everyday = "everyday",
        /// Few enough to write each call out in the source.
        Few = "few",
        /// The last argument takes a few round values, each for a run of calls.
        Runs = "runs",
    }
}

/// One lane's arguments, as bits.
type Tuple = [u64; 3];

/// It has no factor in common with a vector width, so a cycle of this length puts each value into every lane.
const CYCLE: usize = 17;
/// A multiple of every vector width.
const BLOCK: usize = 48;
const ROUND_FLOATS: [f64; 8] = [2.0, 0.5, -1.0, 3.0, 1.0, 0.0, -0.5, 255.0];
const ROUND_INTEGERS: [f64; 8] = [2.0, 3.0, -1.0, 8.0, 1.0, 0.0, -2.0, 127.0];
const MOST_REDRAWS: usize = 1000;

impl Set {
    /// How many work items it takes.
    pub fn items(self, overload: Overload) -> usize {
        let values = match self {
            Set::Few => 12,
            Set::Runs => 2 * BLOCK,
            _ if overload.function.draw == Draw::Bits => 6 * BLOCK,
            _ if overload.function.draw == Draw::TopBits => 2 * BLOCK * overload.lanes,
            Set::Everyday => 20 * BLOCK,
            Set::Wide if !overload.depth.is_float() => 25 * BLOCK,
            Set::Wide => 50 * BLOCK,
            Set::Dense => 200 * BLOCK,
        };
        values.div_ceil(overload.lanes)
    }

    pub fn draw(self, overload: Overload) -> Vec<Column> {
        let Overload { function, depth, lanes } = overload;
        // Each width gets other values, so that the widths together try more.
        let random = Random::new(stable_hash(&function.name).wrapping_add(lanes as u64), depth);
        let depths = overload.arguments().map(|argument| argument.depth).collect();
        let mut source = ArgumentSource { overload, depths, random };
        let items = self.items(overload);
        let count = items * lanes;
        let tuples = match (function.draw, self) {
            (Draw::Bits, _) => return source.moved_bits(items),
            (Draw::TopBits, _) => source.top_bits(items),
            (Draw::Numbers, Set::Wide | Set::Dense) => source.wide(count),
            (Draw::Numbers, Set::Everyday) => (0..count).map(|_| source.typical()).collect(),
            (Draw::Numbers, Set::Few) => source.few(count),
            (Draw::Numbers, Set::Runs) => source.runs(count),
        };
        let mut columns = Vec::new();
        for (argument, vector) in overload.arguments().enumerate() {
            let step = if vector.lanes == lanes { 1 } else { lanes };
            columns.push(Column { vector, bits: tuples.iter().step_by(step).map(|tuple| tuple[argument]).collect() });
        }
        for item in 0..items {
            source.make_defined(&mut columns, item, self == Set::Everyday);
        }
        columns
    }
}

struct ArgumentSource {
    overload: Overload,
    /// Of each argument.
    depths: Vec<Depth>,
    random: Random,
}

impl ArgumentSource {
    /// Implementations branch on whole vectors. So first come special values in every lane, then vectors of like
    /// values, and then everything else in disorder.
    fn wide(&mut self, count: usize) -> Vec<Tuple> {
        let mut tuples = Vec::new();
        for &special in specials(self.depths[0])[..CYCLE].iter().cycle().take(6 * BLOCK) {
            tuples.push(self.typical_with(special));
        }
        tuples.extend([[0; 3]; BLOCK]);
        let mut alike: Vec<Tuple> = (0..5 * BLOCK).map(|_| self.varied()).collect();
        alike.sort_by_key(|tuple| self.depths[0].decode(tuple[0]).abs().to_bits());
        tuples.extend(alike);

        let ordered = tuples.len();
        tuples.extend(self.combined_specials());
        tuples.extend(self.around_landmarks());
        tuples.extend(self.every_exponent(count - tuples.len()));
        while tuples.len() < count {
            tuples.push(self.varied());
        }
        self.random.shuffle(&mut tuples[ordered..]);
        tuples
    }

    fn few(&mut self, count: usize) -> Vec<Tuple> {
        let firsts = specials(self.depths[0]);
        let mut tuples: Vec<Tuple> = (0..count).map(|_| self.typical()).collect();
        for (tuple, special) in tuples.iter_mut().zip(&firsts[..7]) {
            tuple[0] = *special;
        }
        tuples
    }

    fn runs(&mut self, count: usize) -> Vec<Tuple> {
        let last = self.depths.len() - 1;
        let rounds = if self.depths[last].is_float() { ROUND_FLOATS } else { ROUND_INTEGERS };
        let mut tuples = Vec::new();
        for round in rounds {
            for mut tuple in self.few(count / rounds.len()) {
                tuple[last] = self.depths[last].encode(round);
                tuples.push(tuple);
            }
        }
        tuples
    }

    /// Every combination of special values. The more arguments, the fewer values take part.
    fn combined_specials(&self) -> Vec<Tuple> {
        let most = match (self.depths.len(), self.overload.depth.is_float()) {
            (1, _) => usize::MAX,
            (2, true) => 23,
            (2, false) => CYCLE,
            _ => 7,
        };
        let mut tuples = vec![[0; 3]];
        for (argument, depth) in self.depths.iter().enumerate() {
            let earlier = std::mem::take(&mut tuples);
            for special in specials(*depth).into_iter().take(most) {
                for mut tuple in earlier.iter().copied() {
                    tuple[argument] = special;
                    tuples.push(tuple);
                }
            }
        }
        tuples
    }

    fn around_landmarks(&mut self) -> Vec<Tuple> {
        let depth = self.depths[0];
        let mut tuples = Vec::new();
        for &landmark in self.overload.function.landmarks {
            if !depth.is_float() || landmark > depth.range().1 || landmark < depth.ulp(0.0) * 4.0 {
                continue;
            }
            for centre in [depth.encode(landmark), depth.encode(-landmark)] {
                for bits in centre - 2..=centre + 2 {
                    // The neighbours beyond infinity would be signalling NaNs.
                    tuples.push(self.typical_with(bits_of(depth.decode(bits), depth)));
                }
            }
        }
        tuples
    }

    /// Both signs of every exponent, or as many of them as fill two thirds of `room`.
    fn every_exponent(&mut self, room: usize) -> Vec<Tuple> {
        let depth = self.depths[0];
        let mut firsts = Vec::new();
        for sign in [1.0, -1.0] {
            if depth.is_float() {
                for exponent in lowest_exponent(depth)..=depth.highest_exponent() {
                    firsts.push(depth.encode(sign * self.random.with_exponent(exponent)));
                }
            } else {
                firsts.extend((0..depth.bits()).map(|bit| depth.wrap((sign as i128) << bit)));
            }
        }
        let step = firsts.len().div_ceil(room * 2 / 3);
        firsts.into_iter().step_by(step).map(|first| self.typical_with(first)).collect()
    }

    /// From the function's focus, or else like pixels.
    fn typical(&mut self) -> Tuple {
        let focused = self.overload.function.focus.map(|focus| focus(&mut self.random));
        self.tuple(|random, argument, depth| match focused {
            Some(values) => bits_of(values[argument], depth),
            None if depth.is_float() => depth.encode(random.everyday()),
            None => random.integer(depth),
        })
    }

    fn typical_with(&mut self, first: u64) -> Tuple {
        let [_, second, third] = self.typical();
        [first, second, third]
    }

    fn varied(&mut self) -> Tuple {
        let kind = self.random.below(8);
        let mut tuple = self.tuple(|random, _, depth| match kind {
            _ if !depth.is_float() => random.integer(depth),
            0 => bits_of(random.any(), depth),
            _ => depth.encode(random.everyday()),
        });
        if kind == 2 && self.depths.get(1) == Some(&self.depths[0]) {
            // Equal arguments, and neighbours.
            tuple[1] = tuple[0] ^ (self.random.bits() & 1);
        }
        if kind > 2 { self.typical() } else { tuple }
    }

    fn tuple(&mut self, mut draw: impl FnMut(&mut Random, usize, Depth) -> u64) -> Tuple {
        let mut tuple = [0; 3];
        for (argument, depth) in self.depths.iter().enumerate() {
            tuple[argument] = draw(&mut self.random, argument, *depth);
        }
        tuple
    }

    fn moved_bits(&mut self, items: usize) -> Vec<Column> {
        let mut columns = Vec::new();
        for vector in self.overload.arguments() {
            let depth = vector.depth;
            let specials = specials(depth);
            let draw = |_| match self.random.below(4) {
                0 => self.random.pick(&specials[..CYCLE]),
                _ if depth.is_float() => bits_of(depth.decode(depth.wrap(self.random.bits().into())), depth),
                _ => self.random.integer(depth),
            };
            columns.push(Column { vector, bits: (0..items * vector.lanes).map(draw).collect() });
        }
        columns
    }

    fn top_bits(&mut self, items: usize) -> Vec<Tuple> {
        let Overload { depth, lanes, .. } = self.overload;
        let top = 1 << (depth.bits() - 1);
        let mut tuples = Vec::new();
        for item in 0..items {
            let odd_lane = item / 2 % (lanes + 1);
            for lane in 0..lanes {
                let is_set = (item % 2 == 0) != (lane == odd_lane);
                let rest = self.random.integer(depth) & !top;
                tuples.push([if is_set { rest | top } else { rest }, 0, 0]);
            }
        }
        tuples
    }

    /// Draws again for each call of a work item whose result is undefined or, if asked, not finite.
    fn make_defined(&mut self, columns: &mut [Column], item: usize, wants_finite: bool) {
        let Overload { function, lanes, .. } = self.overload;
        let results = self.overload.result().lanes;
        for attempt in 0..MOST_REDRAWS {
            let arithmetic = Arithmetic::default();
            let is_unfit = |lane: &usize| {
                let call = Call::at(self.overload, &arithmetic, columns, item * results + lane);
                !(function.is_defined)(&call) || (wants_finite && !is_finite(&call))
            };
            let Some(unfit) = (0..results).find(is_unfit) else { return };
            for lane in if function.is_lanewise { unfit..unfit + 1 } else { 0..lanes } {
                let tuple = self.typical();
                for (column, bits) in columns.iter_mut().zip(tuple) {
                    // A scalar serves the other lanes too, so it is kept if that can be done.
                    if column.vector.lanes == lanes || attempt % 4 == 3 {
                        let index = column.index(item, lane);
                        column.bits[index] = bits;
                    }
                }
            }
        }
    }
}

fn is_finite(call: &Call) -> bool {
    let result = match (call.overload.function.reference)(call) {
        Truth::Near(value) => value,
        Truth::Precise(value) => value.high,
        Truth::Bits(_) | Truth::Undefined => 0.0,
    };
    result.abs() <= call.result.range().1 && call.all_reals().all(f64::is_finite)
}
