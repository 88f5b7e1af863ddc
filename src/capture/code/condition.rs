//! The value of an `#if`.

use super::macros::Macros;
use super::tokens::Token;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub fn holds(condition: &[Token], macros: &Macros) -> bool {
    let mut resolved: Vec<Token> = Vec::new();
    let mut rest = condition;
    while let [first, tail @ ..] = rest {
        let (token, tail) = match tail {
            [open, name, _, tail @ ..] if first == "defined" && open == "(" => (truth(macros.has(name)), tail),
            [name, tail @ ..] if first == "defined" => (truth(macros.has(name)), tail),
            _ => (first.clone(), tail),
        };
        resolved.push(token);
        rest = tail;
    }
    Parser(&macros.expand(&resolved)).choice() != 0
}

fn truth(is_true: bool) -> Token {
    u8::from(is_true).to_string()
}

struct Parser<'a>(&'a [Token]);

impl<'a> Parser<'a> {
    /// Takes the next token if it is one of these.
    fn take(&mut self, wanted: &[&str]) -> Option<&'a str> {
        let (first, rest) = self.0.split_first().filter(|(first, _)| wanted.contains(&first.as_str()))?;
        self.0 = rest;
        Some(first)
    }

    fn choice(&mut self) -> i64 {
        let condition = self.binary(0);
        if self.take(&["?"]).is_none() {
            return condition;
        }
        let if_true = self.choice();
        self.take(&[":"]);
        let if_false = self.choice();
        if condition != 0 { if_true } else { if_false }
    }

    fn binary(&mut self, level: usize) -> i64 {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut value = self.binary(level + 1);
        while let Some(operator) = self.take(operators) {
            value = apply(operator, value, self.binary(level + 1));
        }
        value
    }

    fn unary(&mut self) -> i64 {
        let Some((first, rest)) = self.0.split_first() else { return 0 };
        self.0 = rest;
        match first.as_str() {
            "!" => i64::from(self.unary() == 0),
            "~" => !self.unary(),
            "-" => self.unary().wrapping_neg(),
            "+" => self.unary(),
            "(" => {
                let value = self.choice();
                self.take(&[")"]);
                value
            }
            "true" => 1,
            other => number(other),
        }
    }
}

/// A name that is no macro counts as 0.
fn number(token: &str) -> i64 {
    let digits = token.trim_end_matches(['u', 'U', 'l', 'L']).to_lowercase();
    match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).unwrap_or(0),
        None => i64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }).unwrap_or(0),
    }
}

fn apply(operator: &str, left: i64, right: i64) -> i64 {
    match operator {
        "||" => i64::from(left != 0 || right != 0),
        "&&" => i64::from(left != 0 && right != 0),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => i64::from(left == right),
        "!=" => i64::from(left != right),
        "<" => i64::from(left < right),
        ">" => i64::from(left > right),
        "<=" => i64::from(left <= right),
        ">=" => i64::from(left >= right),
        "<<" => left.wrapping_shl(right as u32),
        ">>" => left.wrapping_shr(right as u32),
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right).unwrap_or(0),
        _ => left.checked_rem(right).unwrap_or(0),
    }
}
