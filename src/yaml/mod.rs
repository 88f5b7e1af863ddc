//! YAML text to plain values, and from a path of keys back to a line and column.

mod build;
mod seek;

use crate::folder::Folder;
use crate::limits;
use crate::problem::{Problem, typed};
use anyhow::{Result, anyhow, bail, ensure};
use build::Node;
use regex::Regex;
use seek::Seek;
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde_json::Value;
use std::cell::Cell;
use std::path::Path;
use std::sync::LazyLock;

/// The newest format of case, waiver and profile files.
pub const FORMAT: u64 = 1;
/// The parser's time grows with the square of the depth, before its own limit on depth applies.
const DEEPEST_NESTING: usize = 1000;

pub struct Document {
    name: String,
    text: String,
    pub value: Value,
}

impl Document {
    pub fn read(folder: &Folder, file: &Path) -> Result<Self> {
        Self::parse(file.display().to_string(), folder.read_text(file)?)
    }

    pub fn parse(name: String, text: String) -> Result<Self> {
        ensure!(nesting(&text) <= DEEPEST_NESTING, "{name}: brackets are nested over {DEEPEST_NESTING} deep");
        let budget = Cell::new(limits::YAML_NODES);
        let value = match Node(&budget).deserialize(serde_yaml::Deserializer::from_str(&text)) {
            Ok(value) => value,
            Err(error) => {
                let Some(at) = error.location() else { bail!("{name}: {error}") };
                let hints = tab_hint(&text, at.line()) + &no_break_space_hint(&text);
                bail!("{name}:{}:{}: {error}{hints}", at.line(), at.column());
            }
        };
        ensure!(!value.is_null(), "{name}:1:1: the file is empty");
        let document = Document { name, text, value };
        document.check_format().map_err(|message| anyhow!(document.describe(&Problem::at("format", message))))?;
        Ok(document)
    }

    fn check_format(&self) -> Result<(), String> {
        let Some(format) = self.value.get("format") else { return Ok(()) };
        match format.as_u64() {
            Some(FORMAT) => Ok(()),
            Some(_) => {
                Err(format!("this clconform reads format {FORMAT}, not {format}: a newer one may read this file"))
            }
            None => Err(format!("`format` must be a whole number with no quotes, such as {FORMAT}, not {format}")),
        }
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Result<T> {
        typed(&self.value).map_err(|problem| anyhow!(self.describe(&problem)))
    }

    /// `file:line:column: message`.
    pub fn describe(&self, problem: &Problem) -> String {
        format!("{}: {}{}", self.locate(&problem.path), problem.message, no_break_space_hint(&self.text))
    }

    /// `file:line:column` of the value at `path`, or of the nearest one around it that the text spells out.
    pub fn locate(&self, path: &[String]) -> String {
        let arrival = Seek(path).deserialize(serde_yaml::Deserializer::from_str(&self.text)).err();
        let (line, column) = arrival.and_then(|error| error.location()).map_or((1, 1), |at| (at.line(), at.column()));
        format!("{}:{line}:{column}", self.name)
    }
}

pub fn to_text(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_yaml::to_string(value)?)
}

/// The most brackets that are open at once.
fn nesting(text: &str) -> usize {
    let mut open: usize = 0;
    let mut most = 0;
    for byte in text.bytes() {
        match byte {
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        most = most.max(open);
    }
    most
}

/// Names a tab on the line that the parser refused. Elsewhere one may be part of a kernel's text.
fn tab_hint(text: &str, number: usize) -> String {
    let line = text.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    if line.trim_start_matches([' ', '-']).starts_with('\t') {
        " (the line has a tab: indent with spaces, not tabs)".into()
    } else if line.contains('\t') {
        " (the line has a tab)".into()
    } else {
        String::new()
    }
}

/// Names the first no-break space that stands where YAML wants a space. Text pasted from a web page has them, no
/// editor shows them, and the error that they cause may be on any line.
fn no_break_space_hint(text: &str) -> String {
    static MISPLACED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^ *\u{a0}|^[^#]*(?:[-:,\[{] *\u{a0}|\u{a0} *(?:$|[#\]}]))").unwrap());
    match text.lines().position(|line| line.contains('\u{a0}') && MISPLACED.is_match(line)) {
        Some(index) => format!(" (line {} has a no-break space, which YAML does not take for a space)", index + 1),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        #[serde(rename = "items")]
        _items: Vec<std::collections::BTreeMap<String, String>>,
    }

    fn error(text: &str) -> String {
        let read = Document::parse("f".into(), text.into()).and_then(|document| document.typed::<File>());
        read.err().expect(text).to_string()
    }

    #[test]
    fn what_an_editor_does_not_show_is_named() {
        let table = [
            ("items:\n  - version: 3.1", "quote 3.1, as \"3.1\""),
            ("items:\n  - version: 7", "quote 7, as \"7\""),
            ("items:\n  - a: x\n\tb: y", "indent with spaces, not tabs"),
            ("items:\n  - a: x\n    \tb: y", "indent with spaces, not tabs"),
            ("items:\n-\ta: x", "has a tab"),
            ("items:\n  - a: x\n\u{a0}\u{a0}\u{a0}\u{a0}b: y", "line 3 has a no-break space"),
            ("items:\n  - a:\u{a0}x\n    b: y", "line 2 has a no-break space"),
            ("items:\n  -\u{a0}a: x", "line 2 has a no-break space"),
        ];
        for (text, hint) in table {
            assert!(error(text).contains(hint), "{text:?}: {}", error(text));
        }
    }

    #[test]
    fn a_no_break_space_within_text_or_a_comment_is_not_blamed() {
        assert!(!error("items: 10\u{a0}kg # a:\u{a0}b").contains("no-break"));
    }
}
