//! Compares host memory in the worker, where there is too much of it to send.

use super::Interpreter;
use crate::plan::calls::{Comparison, HostRows};

impl Interpreter<'_> {
    /// Only the first comparison that fails is a breach. The tally speaks for the others.
    pub(super) fn breach_of_equality(&mut self, comparison: &Comparison) -> Option<String> {
        let Comparison { actual, expected, rows, row_bytes, tally, ref subject } = *comparison;
        let row_of = |HostRows { start, pitch }: HostRows, row: usize| {
            &self.blocks[start.block].bytes()[start.offset + row * pitch..][..row_bytes]
        };
        let mut wrong = 0;
        let mut breach = None;
        for row in 0..rows {
            let (actual, expected) = (row_of(actual, row), row_of(expected, row));
            if actual == expected {
                continue;
            }
            let mut differing = (0..row_bytes).filter(|&at| actual[at] != expected[at]);
            let first = differing.next()?;
            wrong += 1 + differing.count() as u64;
            breach.get_or_insert_with(|| {
                let of_row = if rows > 1 { format!(" of row {row}") } else { String::new() };
                format!("{subject}: byte {first}{of_row} is {:#04x}, not {:#04x}", actual[first], expected[first])
            });
        }
        let count = &mut self.blocks[tally.block].bytes_mut()[tally.offset..][..size_of::<u64>()];
        let earlier: u64 = bytemuck::pod_read_unaligned(count);
        count.copy_from_slice(&(earlier + wrong).to_le_bytes());
        breach.filter(|_| earlier == 0)
    }
}
