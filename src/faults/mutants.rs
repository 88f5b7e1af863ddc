//! Automatic faults: one operator, comparison or constant of a kernel file, changed.

use super::Fault;
use crate::digest::stable_hash;
use crate::folder::Folder;
use anyhow::Result;
use regex::Regex;
use std::path::Path;

/// Binary operators are written with spaces, which tells them from pointers and signs.
const SWAPS: [(&str, &str, &str); 22] = [
    ("operator", " + ", " - "),
    ("operator", " - ", " + "),
    ("operator", " * ", " + "),
    ("operator", " / ", " * "),
    ("operator", " % ", " / "),
    ("operator", " += ", " -= "),
    ("operator", " -= ", " += "),
    ("operator", " |= ", " &= "),
    ("operator", " << ", " >> "),
    ("operator", " >> ", " << "),
    ("operator", " & ", " | "),
    ("operator", " | ", " & "),
    ("operator", "min(", "max("),
    ("operator", "max(", "min("),
    ("logic", " && ", " || "),
    ("logic", " || ", " && "),
    ("comparison", " == ", " != "),
    ("comparison", " != ", " == "),
    ("comparison", " < ", " <= "),
    ("comparison", " <= ", " < "),
    ("comparison", " > ", " >= "),
    ("comparison", " >= ", " > "),
];

/// Every mutant of every kernel file that checks run, in an order that `seed` shuffles.
pub fn mutants(seed: u64) -> Result<Vec<Fault>> {
    // Array sizes are passed over: a larger array is the same program.
    let number = Regex::new(r"(?:\b(?:u?int|float|uchar|CLC_[A-Z]+)[0-9]* \w+(?:\[[^\]]*\])+)|\b(\d+\.\d+f|\d+)\b")?;
    let mut all = Vec::new();
    for path in Folder::KERNELS.list(Path::new(""), &["cl", "h"])?.iter().filter(|path| !path.ends_with("copy.cl")) {
        let file = path.to_string_lossy().replace('\\', "/");
        for (line, index) in Folder::KERNELS.read_text(path)?.lines().zip(1..) {
            let code = line.split("//").next().unwrap_or_default();
            if code.to_lowercase().contains("pragma") || code.starts_with("#include") {
                continue;
            }
            let swaps = SWAPS.iter().flat_map(|&(kind, from, to)| {
                code.match_indices(from).map(move |(at, _)| (kind, at, from, to.to_string()))
            });
            let constants = number.captures_iter(code).filter_map(|found| found.get(1));
            for (kind, at, from, to) in
                swaps.chain(constants.map(|found| ("constant", found.start(), found.as_str(), nudged(found.as_str()))))
            {
                let name = format!("{file}:{index}:{} `{}` to `{}`", at + 1, from.trim(), to.trim());
                all.push(Fault::mutant(
                    name,
                    kind,
                    &file,
                    index,
                    format!("{}{to}{}", &line[..at], &line[at + from.len()..]),
                ));
            }
        }
    }
    all.sort_by_cached_key(|mutant| stable_hash(&format!("{seed} {}", mutant.name)));
    Ok(all)
}

fn nudged(number: &str) -> String {
    match number.parse::<u64>() {
        Ok(whole) => (whole + 1).to_string(),
        Err(_) => format!("{:?}f", number.trim_end_matches('f').parse::<f32>().unwrap_or(0.0) * 1.01 + 0.001),
    }
}
