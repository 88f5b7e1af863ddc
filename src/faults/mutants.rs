//! Automatic faults: one operator, comparison or constant of a kernel file, changed.

use super::Fault;
use crate::digest::stable_hash;
use crate::folder::Folder;
use anyhow::Result;
use regex::Regex;
use std::path::Path;
use std::sync::LazyLock;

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

/// One line of one kernel file, with its new text.
#[derive(Clone)]
pub struct ChangedLine {
    file: String,
    /// Counted from 1.
    number: usize,
    pub text: String,
}

/// One change within a line.
struct Mutation<'a> {
    kind: &'static str,
    at: usize,
    from: &'a str,
    to: String,
}

/// Every mutant of every kernel file that steps launch, in an order that `seed` shuffles.
pub fn mutants(seed: u64) -> Result<Vec<Fault>> {
    let mut all = Vec::new();
    for path in Folder::KERNELS.list(Path::new(""), &["cl", "h"])? {
        // These only serve for timings and to test the API's commands and the device's limits.
        if ["copy.cl", "cold_build.cl", "commands", "limits"].iter().any(|left_out| path.starts_with(left_out)) {
            continue;
        }
        let file = path.to_string_lossy().replace('\\', "/");
        for (line, number) in Folder::KERNELS.read_text(&path)?.lines().zip(1..) {
            for Mutation { kind, at, from, to } in mutations(line) {
                let name = format!("{file}:{number}:{} `{}` to `{}`", at + 1, from.trim(), to.trim());
                let text = format!("{}{to}{}", &line[..at], &line[at + from.len()..]);
                all.push(Fault::mutant(name, kind, ChangedLine { file: file.clone(), number, text }));
            }
        }
    }
    all.sort_by_cached_key(|mutant| stable_hash(&format!("{seed} {}", mutant.name)));
    Ok(all)
}

fn mutations(line: &str) -> Vec<Mutation<'_>> {
    // The declaration of an array is matched too, and so passed over: a larger array is the same program.
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let types = "(?:u?char|u?short|u?int|u?long|float|CLC_[A-Z]+|clc_[a-z]+)";
        Regex::new(&format!(r"(?:\b{types}[0-9]* \w+(?:\[[^\]]*\])+)|\b(\d+\.\d+f|\d+)\b")).unwrap()
    });
    let code = line.split("//").next().unwrap_or_default();
    if code.to_lowercase().contains("pragma") || code.starts_with("#include") {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (kind, operator, other) in SWAPS {
        found.extend(code.match_indices(operator).map(|(at, from)| Mutation { kind, at, from, to: other.into() }));
    }
    for number in NUMBER.captures_iter(code).filter_map(|captures| captures.get(1)) {
        let from = number.as_str();
        found.push(Mutation { kind: "constant", at: number.start(), from, to: nudged(from) });
    }
    found
}

fn nudged(number: &str) -> String {
    match number.parse::<u64>() {
        Ok(whole) => (whole + 1).to_string(),
        Err(_) => format!("{:?}f", number.trim_end_matches('f').parse::<f32>().unwrap_or(0.0) * 1.01 + 0.001),
    }
}

impl ChangedLine {
    /// Follows the `#line` directives of a joined source to the line. `None` if the source does not have the file.
    pub fn apply(&self, source: &str) -> Option<String> {
        let quoted = format!("\"{}\"", self.file);
        if !source.contains(&quoted) {
            return None;
        }
        let mut lines = Vec::new();
        // The number of the next line, while that belongs to the file.
        let mut next: Option<usize> = None;
        for line in source.lines() {
            if let Some((number, name)) = line.strip_prefix("#line ").and_then(|rest| rest.split_once(' ')) {
                next = if name == quoted { number.parse().ok() } else { None };
                lines.push(line);
            } else {
                lines.push(if next == Some(self.number) { &self.text } else { line });
                next = next.map(|number| number + 1);
            }
        }
        Some(lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_and_constants_change_but_not_comments_or_the_sizes_of_arrays() {
        let found = mutations("int row[4]; ushort parts[3]; x = y + 2; // a - 1");
        let changes = Vec::from_iter(found.iter().map(|mutation| (mutation.from, mutation.to.as_str())));
        assert_eq!(changes, [(" + ", " - "), ("2", "3")]);
    }

    #[test]
    fn a_line_is_counted_within_its_own_file() {
        let source = "#line 1 \"a.cl\"\none\n#line 1 \"b.h\"\nx\ny\n#line 2 \"a.cl\"\ntwo";
        let change = |file: &str| ChangedLine { file: file.into(), number: 2, text: "new".into() }.apply(source);
        assert_eq!(change("a.cl"), Some(source.replace("two", "new")));
        assert_eq!(change("c.cl"), None);
    }
}
