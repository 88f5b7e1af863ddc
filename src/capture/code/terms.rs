//! Finds the terms of an expression: operands with `*`, `/` or `%` between them.

use super::outline::{builtin_type, declared_name};
use super::tokens::{Token, closing, is_name, split};
use std::collections::BTreeSet;
use std::ops::Range;

/// With or without `__` before them.
const TYPE_WORDS: &str = "bool const constant enum generic global local private restrict signed static struct typedef \
    union unsigned void volatile typeof typeof__ size_t ptrdiff_t intptr_t uintptr_t event_t sampler_t atomic_int \
    atomic_uint atomic_long atomic_ulong atomic_float atomic_flag";
/// What follows one of these in brackets is no cast and no operand.
const CONTROL_WORDS: [&str; 6] = ["if", "while", "for", "switch", "__attribute__", "_Pragma"];
const STATEMENT_WORDS: [&str; 5] = ["return", "else", "do", "case", "goto"];
const PREFIXES: [&str; 8] = ["-", "+", "!", "~", "*", "&", "++", "--"];

pub struct Terms<'a> {
    /// The words that a type is written with, but for OpenCL's scalars and vectors.
    type_words: BTreeSet<&'a str>,
}

impl<'a> Terms<'a> {
    pub fn of(program: &'a [Token]) -> Self {
        let mut type_words = BTreeSet::from_iter(TYPE_WORDS.split_whitespace());
        for (index, token) in program.iter().enumerate() {
            let name = match token.as_str() {
                "typedef" => declared_name(first_statement(&program[index..])),
                "struct" | "union" | "enum" => program.get(index + 1).filter(|tag| is_name(tag)),
                _ => None,
            };
            type_words.extend(name.map(Token::as_str));
        }
        Terms { type_words }
    }

    fn is_type(&self, token: &str) -> bool {
        self.type_words.contains(token)
            || self.type_words.contains(token.trim_start_matches("__"))
            || builtin_type(token).is_some()
    }

    /// The operands of the term that starts at `start`. There are none if no term starts there.
    pub fn operands(&self, tokens: &[Token], mut start: usize) -> Vec<Range<usize>> {
        let mut operands = Vec::new();
        if start > 0 && CONTROL_WORDS.contains(&tokens[start - 1].as_str()) {
            return operands;
        }
        while let Some(end) = self.operand_end(tokens, start) {
            operands.push(start..end);
            if !tokens.get(end).is_some_and(|operator| ["*", "/", "%"].contains(&operator.as_str())) {
                break;
            }
            start = end + 1;
        }
        operands
    }

    /// An operand is signs and casts, then a name, a number or brackets, and then calls, indices and fields.
    fn operand_end(&self, tokens: &[Token], mut next: usize) -> Option<usize> {
        let mut is_cast = false;
        loop {
            let token = tokens.get(next)?.as_str();
            if token == "(" && self.is_type(tokens.get(next + 1)?) {
                is_cast = true;
            } else if !PREFIXES.contains(&token) {
                break;
            }
            next = closing(tokens, next) + 1;
        }
        let first = tokens[next].as_str();
        let is_keyword = self.is_type(first) || CONTROL_WORDS.contains(&first) || STATEMENT_WORDS.contains(&first);
        let is_literal = first.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit() || c == '\'');
        if !(first == "(" || first == "{" && is_cast || is_literal || is_name(first) && !is_keyword) {
            return None;
        }
        next = closing(tokens, next) + 1;
        loop {
            next = match tokens.get(next).map(Token::as_str) {
                Some("(" | "[" | "++" | "--") => closing(tokens, next) + 1,
                Some("." | "->") => next + 2,
                _ => return Some(next.min(tokens.len())),
            };
        }
    }
}

fn first_statement(tokens: &[Token]) -> &[Token] {
    let mut next = 0;
    while tokens.get(next).is_some_and(|token| token != ";") {
        next = closing(tokens, next) + 1;
    }
    // A typedef may end in an attribute, as a struct's may.
    split(&tokens[..next.min(tokens.len())], "__attribute__")
        .into_iter()
        .rfind(|part| declared_name(part).is_some())
        .unwrap_or_default()
}
