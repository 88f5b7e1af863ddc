//! Asks a query, and judges its answer.

use super::Interpreter;
use super::direct::{Pointees, number_of, unsigned};
use super::events::be_patient;
use super::functions::call_by_name;
use crate::plan::calls::*;
use anyhow::Result;
use opencl3::error_codes::ClError;
use wildmatch::WildMatch;

/// No answer is longer, so a greater size is nonsense.
const MOST_BYTES: usize = 1 << 20;
/// After the room for the answer. The driver must leave them alone.
const SPARE_BYTES: usize = 64;
const SHOWN_CHARACTERS: usize = 60;

/// An error tells what the driver gave, in words that follow "gave".
type Judged<T> = Result<T, String>;

impl Interpreter<'_> {
    pub(super) fn breach_of_query(&mut self, query: &Query) -> Result<Option<String>> {
        if query.may_lag {
            be_patient(|| !matches!(self.breach_of_answer(query), Ok(Some(_))));
        }
        self.breach_of_answer(query)
    }

    fn breach_of_answer(&mut self, query: &Query) -> Result<Option<String>> {
        let answer = self.ask(query)?;
        if let Some(place) = query.keep {
            let number = answer.as_ref().map_or(0, |bytes| unsigned(&bytes[..bytes.len().min(8)]));
            self.store(place, &number.to_le_bytes());
        }
        let judged = answer.and_then(|bytes| self.judge(&query.answer, &bytes));
        Ok(judged.err().map(|given| format!("{} gave {given} for {}", query.function, query.about)))
    }

    fn ask(&mut self, query: &Query) -> Result<Judged<Vec<u8>>> {
        let size = match self.ask_once(query, 0, 0)? {
            Ok(size) if size > MOST_BYTES => return Ok(Err("no size".into())),
            Ok(0) => return Ok(Ok(Vec::new())),
            Ok(size) => size,
            Err(given) => return Ok(Err(given)),
        };
        // Of `u64`, so that it is aligned for any answer.
        let mut room = vec![u64::from_le_bytes([RECLAIMED; 8]); (size + SPARE_BYTES).div_ceil(8)];
        let second_size = self.ask_once(query, size, number_of(room.as_mut_ptr()))?;
        let (answer, spare) = bytemuck::cast_slice::<u64, u8>(&room).split_at(size);
        Ok(match second_size {
            Err(given) => Err(given),
            Ok(second) if second != size => Err("two different sizes".into()),
            Ok(_) if spare.iter().any(|byte| *byte != RECLAIMED) => Err("more bytes than it had room for".into()),
            Ok(_) => Ok(answer.into()),
        })
    }

    /// Returns the size that the driver names.
    fn ask_once(&mut self, query: &Query, room: usize, address: u64) -> Result<Judged<usize>> {
        let mut pointees = Pointees::default();
        let mut size = usize::MAX;
        let mut numbers = self.numbers(&query.operands, &mut pointees);
        numbers.extend([room as u64, address, number_of(&raw mut size)]);
        let status = call_by_name(&query.function, &numbers)?.number as i32;
        Ok(if status == 0 { Ok(size) } else { Err(ClError(status).to_string()) })
    }

    fn judge(&mut self, answer: &Answer, given: &[u8]) -> Judged<()> {
        match *answer {
            Answer::Values { bytes, ref values } => {
                let given = numbers_in(given, bytes, values.len())?;
                let wanted = Vec::from_iter(values.iter().map(|value| cut(self.value(value), bytes)));
                // Addresses differ from run to run, and a reason must not.
                if values.iter().any(Operand::is_address) {
                    return demand(given == wanted, || "a wrong handle or address".into());
                }
                demand(given == wanted, || format!("{} and not {}", listed(&given), listed(&wanted)))
            }
            Answer::Between { bytes, ref least, ref most } => {
                let given = numbers_in(given, bytes, 1)?[0];
                let least = cut(self.value(least), bytes);
                let most = cut(self.value(most), bytes);
                demand(given >= least, || format!("{given} and not at least {least}"))?;
                demand(given <= most, || format!("{given} and not at most {most}"))
            }
            Answer::HasBits { bytes, ref bits } => {
                let given = numbers_in(given, bytes, 1)?[0];
                demand(bits.value as u64 & !given == 0, || format!("{given:#x} and not all of {}", bits.name))
            }
            Answer::Array { bytes, fewest } => {
                let is_whole = given.len().is_multiple_of(bytes) && given.len() >= fewest * bytes;
                demand(is_whole, || format!("{} bytes and not {fewest} or more values of {bytes}", given.len()))
            }
            Answer::Text(ref wanted) => {
                let given = text_in(given)?;
                demand(given == *wanted, || format!("{} and not {}", quoted(&given), quoted(wanted)))
            }
            Answer::Like(ref patterns) => {
                let given = text_in(given)?;
                let fits = patterns.iter().any(|pattern| WildMatch::new(pattern).matches(&given));
                demand(fits, || format!("{} and not text like {}", quoted(&given), quoted(&patterns[0])))
            }
        }
    }
}

fn demand(holds: bool, given: impl FnOnce() -> String) -> Judged<()> {
    if holds { Ok(()) } else { Err(given()) }
}

fn numbers_in(answer: &[u8], bytes: usize, count: usize) -> Judged<Vec<u64>> {
    demand(answer.len() == bytes * count, || format!("{} bytes and not {}", answer.len(), bytes * count))?;
    Ok(answer.chunks(bytes).map(unsigned).collect())
}

fn text_in(answer: &[u8]) -> Judged<String> {
    let text = std::ffi::CStr::from_bytes_until_nul(answer).map_err(|_| "text with no NUL at its end")?;
    Ok(text.to_string_lossy().into())
}

fn cut(number: u64, bytes: usize) -> u64 {
    unsigned(&number.to_le_bytes()[..bytes])
}

fn listed(numbers: &[u64]) -> String {
    Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ")
}

fn quoted(text: &str) -> String {
    format!("{:?}", String::from_iter(text.chars().take(SHOWN_CHARACTERS)))
}
