//! Tries a function of one f32 on every input. The inputs are cut into pieces, and each piece is a job of its own.

use super::answer::Answer;
use super::call::{Arithmetic, Call, Column, Truth};
use super::overload::{Overload, Vector};
use super::source::{self, Branch, Known};
use super::tally::Tally;
use crate::pixels::{Depth, Rounding};
use crate::plan::{Arg, Builder, Bytes, DeviceInfo, Math, Plan, Skip, args};
use rayon::prelude::*;
use std::ops::Range;

/// A multiple of every vector width, and a few megabytes long.
const PIECE: u64 = 3 << 18;
/// What one thread judges at a time.
const BLOCK: usize = 3 << 12;
const WORK_GROUP: usize = 64;

pub struct Sweep {
    overload: Overload,
    math: Math,
}

impl Sweep {
    /// The places of all f32 in their order: the negative NaNs, -Inf up to Inf, and the positive NaNs.
    pub const ALL: Range<u64> = 0..1 << 32;

    pub fn new(name: &str, lanes: usize, math: Math) -> Result<Self, String> {
        let overload = Overload::find(name, Depth::F32, lanes).map_err(|problem| problem.message)?;
        let function = overload.function;
        if function.arguments.len() != 1 || overload.arguments().any(|argument| argument.depth != Depth::F32) {
            return Err(format!("`{name}` does not take one f32, so its inputs cannot all be tried"));
        }
        if !function.is_lanewise || function.family.uses_memory() {
            return Err(format!("`{name}` works on whole vectors or on memory, so it cannot be swept"));
        }
        Ok(Sweep { overload, math })
    }

    pub fn place_of(value: f32) -> u64 {
        let bits = value.to_bits();
        u64::from(if value.is_sign_negative() { !bits } else { bits | 1 << 31 })
    }

    pub fn pieces(places: Range<u64>) -> Vec<Range<u64>> {
        places.clone().step_by(PIECE as usize).map(|start| start..places.end.min(start + PIECE)).collect()
    }

    pub fn empty_tally(&self) -> Tally {
        Tally::new(self.overload.result().depth)
    }

    /// The plan for one piece. Results take the place of their arguments if they can, which halves what is moved.
    pub fn plan(&self, piece: &Range<u64>, builder: &mut Builder) -> Result<(), Skip> {
        let Overload { function, lanes, .. } = self.overload;
        self.overload.check_types(builder.device)?;
        let kernel = format!("builtin_x{lanes}_f32_{}", function.name);
        let branch = Branch { overload: self.overload, number: 0, arguments: Vec::new() };
        let source = source::program(&kernel, &[branch], Known::None);
        let program =
            builder.user_program(&format!("{kernel}.cl"), source.into(), source::language(builder.device, self.math));

        let items = ((piece.end - piece.start) as usize).div_ceil(lanes);
        let result_bytes = self.overload.result().depth.bytes();
        let dst = builder.scratch(&function.name, items * lanes * result_bytes);
        let xs = Arg::Memory(if result_bytes == 4 { dst } else { builder.scratch("x", items * lanes * 4) });
        let group = WORK_GROUP.min(builder.row_limit(&kernel));
        builder.launch(program, &kernel, &[items], &[group], args![0, items, vec![xs; 3], Arg::Memory(dst)]);
        Ok(())
    }

    /// What the plan's memory holds at the start.
    pub fn contents(&self, piece: &Range<u64>, plan: &Plan) -> Vec<Bytes> {
        let mut contents: Vec<Vec<u8>> = plan.memory.iter().map(|memory| vec![0xa5; memory.guarded_bytes()]).collect();
        let last = plan.memory.len() - 1;
        let arguments = &mut contents[last][plan.memory[last].guard..];
        for (bytes, place) in arguments.chunks_exact_mut(4).zip(piece.clone()) {
            bytes.copy_from_slice(&bits_at(place).to_le_bytes());
        }
        contents.into_iter().map(Bytes::from).collect()
    }

    pub fn judge(&self, piece: &Range<u64>, device: &DeviceInfo, plan: &Plan, contents: &[Bytes]) -> Tally {
        let arithmetic = Arithmetic::new(self.overload, device, self.math);
        let size = self.overload.result().depth.bytes();
        let results = &contents[0][plan.memory[0].guard..][..(piece.end - piece.start) as usize * size];
        let judge_block = |(block, results): (usize, &[u8])| {
            self.judge_block(piece.start + (block * BLOCK) as u64, results, &arithmetic)
        };
        results.par_chunks(BLOCK * size).enumerate().map(judge_block).reduce(|| self.empty_tally(), Tally::merge)
    }

    fn judge_block(&self, first: u64, results: &[u8], arithmetic: &Arithmetic) -> Tally {
        let bits = (first..first + BLOCK as u64).map(|place| bits_at(place).into()).collect();
        let columns = [Column { vector: Vector { depth: Depth::F32, lanes: self.overload.lanes }, bits }];
        let mut call = Call::at(self.overload, arithmetic, &columns, 0);
        let rounds_to_nearest_f32 = call.result == Depth::F32 && call.rounding() == Rounding::Nearest;
        // Under relaxed math a defined call may still have no bound, and must then not count as judged.
        let takes_short_cut = rounds_to_nearest_f32 && !arithmetic.finite_only;
        let mut tally = self.empty_tally();
        for bytes in results.chunks_exact(call.result.bytes()) {
            let actual = bytes.iter().rev().fold(0, |bits, byte| bits << 8 | u64::from(*byte));
            let truth = call.truth();
            // Most results are correctly rounded, which always conforms and is quick to see.
            match truth {
                Truth::Near(value) if takes_short_cut && is_nearest(actual as u32, value) => {
                    tally.calls += 1;
                    tally.judged += 1;
                }
                _ => tally.add(&call, &Answer::new(&call, truth), actual),
            }
            call.lane += 1;
            if call.lane == self.overload.lanes {
                call.lane = 0;
                call.item += 1;
            }
        }
        tally
    }
}

fn is_nearest(bits: u32, value: f64) -> bool {
    if value.is_nan() { f32::from_bits(bits).is_nan() } else { bits == (value as f32).to_bits() }
}

fn bits_at(place: u64) -> u32 {
    let place = place as u32;
    if place >> 31 == 1 { place ^ 1 << 31 } else { !place }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_follow_the_order_of_the_floats_and_pieces_cover_them() {
        let values = [f32::NEG_INFINITY, -1.0, -0.0, 0.0, 1e-45, f32::INFINITY];
        assert!(values.map(Sweep::place_of).is_sorted_by(|a, b| a < b));
        assert_eq!(values.map(|value| bits_at(Sweep::place_of(value))), values.map(f32::to_bits));
        let pieces = Sweep::pieces(Sweep::ALL);
        assert_eq!(pieces.iter().map(|piece| piece.end - piece.start).sum::<u64>(), 1 << 32);
        assert!(pieces.windows(2).all(|pair| pair[0].end == pair[1].start));
    }
}
