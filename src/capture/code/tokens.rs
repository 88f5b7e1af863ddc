//! Source text as lines of tokens.

use regex::Regex;
use std::sync::LazyLock;

pub type Token = String;

/// The tokens of each logical line. A `(` that makes a macro take arguments comes as `#(`.
pub fn lines(source: &str) -> Vec<Vec<Token>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = [
            r"/\*(?s:.*?)\*/|//.*|\n",
            r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#,
            r"\.?[0-9](?:[eEpP][+-]|[0-9A-Za-z_.])*",
            r"[A-Za-z_][0-9A-Za-z_]*",
            r"\.\.\.|##|&&|\|\||<<|>>|[<>=!]=|->|\S",
        ];
        Regex::new(&kinds.join("|")).expect("the pattern is valid")
    });
    let source = source.replace("\\\r\n", "").replace("\\\n", "");
    let mut lines = Vec::new();
    let mut line: Vec<Token> = Vec::new();
    let mut previous_end = 0;
    for found in TOKEN.find_iter(&source) {
        let follows_macro_name = line.len() == 3 && line[..2] == ["#", "define"] && previous_end == found.start();
        match found.as_str() {
            "\n" => lines.push(std::mem::take(&mut line)),
            "(" if follows_macro_name => line.push("#(".into()),
            comment if comment.starts_with("/*") || comment.starts_with("//") => continue,
            token => line.push(token.into()),
        }
        previous_end = found.end();
    }
    lines.push(line);
    lines
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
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
