//! Source text as lines of tokens.

pub use crate::lexer::is_name;
use crate::lexer::{self, Line};

pub type Token = String;

/// The tokens of each logical line. A `(` that makes a macro take arguments comes as `#(`.
pub fn lines(source: &str) -> Vec<Vec<Token>> {
    let texts = |line: Line| {
        let mut texts = Vec::from_iter(line.tokens.iter().map(|token| token.text.to_string()));
        if let (Some("define"), [_, _, name, bracket, ..]) = (line.directive(), &line.tokens[..])
            && bracket.text == "("
            && bracket.start == name.end()
        {
            texts[3] = "#(".into();
        }
        texts
    };
    lexer::lines(source).into_iter().map(texts).collect()
}

/// How a token changes the depth of brackets.
pub fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at `open`, or the length if none does.
pub fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        depth += nesting(token);
        if depth == 0 {
            return index;
        }
    }
    tokens.len()
}

/// Splits at each `separator` that is outside all brackets.
pub fn split<'a>(tokens: &'a [Token], separator: &str) -> Vec<&'a [Token]> {
    let mut depth = 0;
    let separates = |token: &Token| {
        depth += nesting(token);
        depth == 0 && token == separator
    };
    tokens.split(separates).collect()
}
