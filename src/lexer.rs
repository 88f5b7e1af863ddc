//! Splits OpenCL C into tokens and lines. Everything that reads a kernel's source starts here.
//!
//! It expands no macro, and takes any text: what it does not know is a symbol of one character.

pub mod functions;

use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its first byte in the source.
    pub start: usize,
}

/// A line as the preprocessor sees it: it goes on after a backslash, and through a comment.
#[derive(Default)]
pub struct Line<'a> {
    /// Without comments.
    pub tokens: Vec<Token<'a>>,
    /// With its comments and its line end.
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn is_comment(self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

impl<'a> Line<'a> {
    /// The word after a `#` that starts the line, such as `define`.
    pub fn directive(&self) -> Option<&'a str> {
        match self.tokens[..] {
            [Token { text: "#", .. }, word, ..] => Some(word.text),
            _ => None,
        }
    }
}

/// Whether a token is an identifier or a keyword.
pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

/// Comments and line ends are tokens here.
fn scan(source: &str) -> impl Iterator<Item = Token<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = [
            r"/\*(?s:.*?)\*/|//(?:\\\r?\n|.)*|\\\r?\n|\n",
            r#""(?:[^"\\\n]|\\\r?\n|\\.)*"|'(?:[^'\\\n]|\\.)*'"#,
            r"\.?[0-9](?:[eEpP][+-]|[0-9A-Za-z_.])*",
            r"[A-Za-z_][0-9A-Za-z_]*",
            r"\.\.\.|##|&&|\|\||\+\+|--|->|<<=?|>>=?|[-+*/%&|^<>=!]=|\S",
        ];
        Regex::new(&kinds.join("|")).expect("the pattern is valid")
    });
    let found = TOKEN.find_iter(source).map(|found| Token { text: found.as_str(), start: found.start() });
    found.filter(|token| !["\\\n", "\\\r\n"].contains(&token.text))
}

/// All tokens, those of directives too. Comments are left out.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    scan(source).filter(|token| token.text != "\n" && !token.is_comment())
}

pub fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for token in scan(source).filter(|token| !token.is_comment()) {
        if token.text == "\n" {
            lines.push(Line { tokens: line.tokens, span: line.span.start..token.end() });
            line = Line { tokens: Vec::new(), span: token.end()..token.end() };
        } else {
            line.tokens.push(token);
        }
    }
    line.span.end = source.len();
    lines.push(line);
    lines
}

/// The source with a space in place of each comment.
pub fn without_comments(source: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for comment in scan(source).filter(|token| token.is_comment()) {
        text += &source[copied..comment.start];
        text += " ";
        copied = comment.end();
    }
    text + &source[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_split_as_a_compiler_splits_it() {
        let table = [
            ("a->b<=1.5e-3f;", "a -> b <= 1.5e-3f ;"),
            ("f(\"a // \\\" b\", '}') // g()", "f ( \"a // \\\" b\" , '}' )"),
            ("a /* b\n*/ / c \\\r\n d // e \\\n f\ng", "a / c d g"),
        ];
        for (source, wanted) in table {
            assert_eq!(Vec::from_iter(tokens(source).map(|token| token.text)).join(" "), wanted);
        }
        assert_eq!(without_comments("a/* b */c // d\n\"//\""), "a c  \n\"//\"");
    }

    #[test]
    fn a_directive_runs_to_the_end_of_its_line() {
        let source = " # if A /* \n */ && \\\n B\n/* #else */ x # y";
        let found =
            Vec::from_iter(lines(source).into_iter().map(|line| (line.directive(), line.tokens.len(), line.span)));
        assert_eq!(found, [(Some("if"), 5, 0..24), (None, 3, 24..source.len())]);
    }
}
