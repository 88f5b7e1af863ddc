//! Macros and their expansion.

use super::tokens::{Token, closing, split};
use std::collections::HashMap;

/// Expansion stops growing here, so that no source can take all memory.
const MOST_TOKENS: usize = 4_000_000;
const DEEPEST: usize = 200;

struct Macro {
    /// `None` if it takes no arguments. The last may be `...`.
    parameters: Option<Vec<Token>>,
    body: Vec<Token>,
}

#[derive(Default)]
pub struct Macros(HashMap<Token, Macro>);

impl Macros {
    /// Takes the tokens that follow `#define`.
    pub fn define(&mut self, definition: &[Token]) {
        let Some((name, rest)) = definition.split_first() else { return };
        let defined = match rest.iter().position(|token| token == ")") {
            Some(end) if rest[0] == "#(" => Macro {
                parameters: Some(rest[1..end].iter().filter(|token| *token != ",").cloned().collect()),
                body: rest[end + 1..].into(),
            },
            _ => Macro { parameters: None, body: rest.into() },
        };
        self.0.insert(name.clone(), defined);
    }

    pub fn undefine(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn expand(&self, tokens: &[Token]) -> Vec<Token> {
        let mut expansion = Expansion { macros: self, open: Vec::new(), steps: 0 };
        expansion.expand(tokens)
    }
}

struct Expansion<'a> {
    macros: &'a Macros,
    /// The macros being expanded, which do not expand again inside themselves.
    open: Vec<Token>,
    steps: usize,
}

impl<'a> Expansion<'a> {
    fn expandable(&self, name: &Token) -> Option<&'a Macro> {
        let has_room = self.steps < MOST_TOKENS && self.open.len() < DEEPEST;
        self.macros.0.get(name).filter(|_| has_room && !self.open.contains(name))
    }

    fn expand(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut result: Vec<Token> = Vec::new();
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            self.steps += 1;
            // The name before a `(` may itself have come out of a macro.
            let called = result.last().filter(|_| token == "(").and_then(|name| self.expandable(name));
            if let Some(Macro { parameters: Some(parameters), body }) = called {
                let end = closing(tokens, next);
                let name = result.pop().unwrap_or_default();
                let body = self.substitute(parameters, body, &split(&tokens[next + 1..end], ","));
                result.extend(self.expand_inside(name, &body));
                next = end;
            } else if let Some(Macro { parameters: None, body }) = self.expandable(token) {
                let body = self.substitute(&[], body, &[]);
                result.extend(self.expand_inside(token.clone(), &body));
            } else {
                result.push(token.clone());
            }
            next += 1;
        }
        result
    }

    fn expand_inside(&mut self, name: Token, body: &[Token]) -> Vec<Token> {
        self.open.push(name);
        let expanded = self.expand(body);
        self.open.pop();
        expanded
    }

    /// The body with its parameters replaced, and with the tokens around each `##` joined.
    fn substitute(&mut self, parameters: &[Token], body: &[Token], arguments: &[&[Token]]) -> Vec<Token> {
        let mut result: Vec<Token> = Vec::new();
        for (index, token) in body.iter().enumerate().filter(|(_, token)| *token != "##") {
            let joins_previous = index > 0 && body[index - 1] == "##";
            let joins_next = body.get(index + 1).is_some_and(|next| next == "##");
            let is_rest = token == "__VA_ARGS__";
            let place = parameters.iter().position(|name| name == token || (is_rest && name == "..."));
            let mut piece = match place {
                Some(place) if is_rest => arguments.get(place..).unwrap_or_default().join(&Token::from(",")),
                Some(place) => arguments.get(place).copied().unwrap_or_default().into(),
                None => vec![token.clone()],
            };
            if place.is_some() && !joins_previous && !joins_next {
                piece = self.expand(&piece);
            }
            if let Some(last) = result.last_mut().filter(|last| joins_previous && !piece.is_empty() && *last != ",") {
                *last += &piece.remove(0);
            }
            result.extend(piece);
        }
        result
    }
}
