//! What a kernel does with a pointer, and with the results of atomics.

use super::outline::{Code, Element, declared_name};
use super::tokens::{Token, closing, is_name, split};
use crate::pixels::Depth;
use std::collections::BTreeSet;

impl Code {
    /// The types that a kernel casts a parameter to, or a pointer that it gets from it, in any function.
    pub fn casts(&self, kernel: &str, parameter: usize) -> Vec<Element> {
        let mut search = Search { code: self, visited: BTreeSet::new(), found: Vec::new() };
        search.function(kernel, parameter);
        search.found
    }

    /// Whether it uses what an atomic returns, and so can tell in which order the work-items came.
    pub fn sees_order_of_atomics(&self, kernel: &str) -> bool {
        let is_used = |call: &[Token]| {
            let operation = call[1].strip_prefix("atomic_").or(call[1].strip_prefix("atom_")).unwrap_or_default();
            let returns = ["add", "sub", "inc", "dec", "xchg", "cmpxchg", "min", "max", "and", "or", "xor"];
            let is_atomic = returns.contains(&operation) || operation.starts_with("fetch_");
            let starts_statement = [";", "{", "}", ")", "else", ":"].contains(&call[0].as_str());
            is_atomic && call[2] == "(" && !starts_statement
        };
        self.reached(kernel).iter().any(|tokens| tokens.windows(3).any(is_used))
    }
}

struct Search<'a> {
    code: &'a Code,
    visited: BTreeSet<(&'a str, usize)>,
    found: Vec<Element>,
}

impl<'a> Search<'a> {
    fn function(&mut self, name: &str, parameter: usize) {
        let Some((name, function)) = self.code.functions.get_key_value(name) else { return };
        let Some(declaration) = function.parameters.get(parameter) else { return };
        if !self.visited.insert((name, parameter)) {
            return;
        }
        let mut aliases = BTreeSet::from_iter(declared_name(declaration));
        for statement in function.body.split(|token| [";", "{", "}"].contains(&token.as_str())) {
            self.statement(statement, &aliases);
            for declarator in split(statement, ",") {
                if let [target, value] = split(declarator, "=")[..]
                    && points_into(value, &aliases)
                    && target.last().is_some_and(|token| is_name(token))
                {
                    aliases.extend(target.last());
                }
            }
        }
    }

    fn statement(&mut self, tokens: &[Token], aliases: &BTreeSet<&Token>) {
        for open in (0..tokens.len()).filter(|&index| tokens[index] == "(") {
            let end = closing(tokens, open);
            let inside = &tokens[open + 1..end];
            if is_pointer_type(inside) && points_into(operand(tokens.get(end + 1..).unwrap_or_default()), aliases) {
                self.add(self.code.element(inside));
            }
            let callee = if open > 0 { tokens[open - 1].as_str() } else { "" };
            for (index, argument) in split(inside, ",").into_iter().enumerate() {
                if is_name(callee) && points_into(argument, aliases) {
                    if callee.starts_with("vstore") && callee.contains("_half") {
                        self.add(Element::Builtin(Depth::F16, 1));
                    }
                    self.function(callee, index);
                }
            }
        }
    }

    fn add(&mut self, element: Element) {
        if !self.found.contains(&element) {
            self.found.push(element);
        }
    }
}

fn is_pointer_type(tokens: &[Token]) -> bool {
    let star = tokens.iter().position(|token| token == "*");
    star.is_some_and(|star| {
        let is_qualifier = |token: &Token| ["const", "restrict", "volatile"].contains(&token.as_str());
        star > 0 && tokens[..star].iter().all(|token| is_name(token)) && tokens[star + 1..].iter().all(is_qualifier)
    })
}

/// What a cast at the start of these tokens applies to.
fn operand(tokens: &[Token]) -> &[Token] {
    match tokens.first().map(Token::as_str) {
        Some("(") if !is_pointer_type(&tokens[1..closing(tokens, 0)]) => &tokens[..closing(tokens, 0)],
        _ => tokens,
    }
}

/// Whether an expression is one of these pointers, perhaps cast, with something added or as `&p[i]`.
fn points_into(expression: &[Token], pointers: &BTreeSet<&Token>) -> bool {
    let mut takes_address = false;
    let mut next = 0;
    while let Some(token) = expression.get(next) {
        match token.as_str() {
            "(" if is_pointer_type(&expression[next + 1..closing(expression, next)]) => {
                next = closing(expression, next)
            }
            "(" => {}
            "&" => takes_address = true,
            _ => {
                let is_indexed = expression.get(next + 1).is_some_and(|after| after == "[");
                return pointers.contains(token) && (takes_address || !is_indexed);
            }
        }
        next += 1;
    }
    false
}
