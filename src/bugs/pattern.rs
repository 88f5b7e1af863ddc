//! The patterns in a bug's file.

use regex::Regex;
use serde::Deserialize;
use std::sync::OnceLock;
use wildmatch::WildMatch;

/// A regular expression, which may match anywhere in a text. Most runs need few, so each is compiled on first use.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
    compiled: OnceLock<Regex>,
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    /// Unit tests compile every pattern at once, and so find one that is not valid.
    fn try_from(text: String) -> Result<Self, regex::Error> {
        let compiled = if cfg!(test) { Regex::new(&text)?.into() } else { OnceLock::new() };
        Ok(Pattern { text, compiled })
    }
}

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        self.compiled.get_or_init(|| Regex::new(&self.text).expect("the catalogue's patterns are valid")).is_match(text)
    }
}

/// Whether there is no pattern, or it is found in the text.
pub fn allows(pattern: &Option<Pattern>, text: &str) -> bool {
    pattern.as_ref().is_none_or(|pattern| pattern.is_in(text))
}

/// Whether one of the patterns, in which `*` stands for anything, is the whole of `name`.
pub fn lists(patterns: &[String], name: &str) -> bool {
    patterns.iter().any(|pattern| WildMatch::new(pattern).matches(name))
}
