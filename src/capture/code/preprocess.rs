//! The tokens that a compiler would see.

use super::condition::holds;
use super::macros::Macros;
use super::tokens::{Token, lines};

/// What most devices define, beside the names of their extensions.
const PREDEFINED: &str = "-D__OPENCL_VERSION__=120 -D__OPENCL_C_VERSION__=120 -DCL_VERSION_1_0=100 \
    -DCL_VERSION_1_1=110 -DCL_VERSION_1_2=120 -DCL_VERSION_2_0=200 -D__IMAGE_SUPPORT__ -D__ENDIAN_LITTLE__";

#[derive(Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// The extensions that a pragma enables.
    pub enabled: Vec<String>,
    /// Whether a pragma switches `FP_CONTRACT` off for all of the program.
    pub forbids_fusing: bool,
}

/// One `#if` that has not ended.
struct Branches {
    is_active: bool,
    /// Whether no later branch can be active.
    is_settled: bool,
}

/// The `-D` options, each as the text that would follow `#define`, and the other options.
pub fn definitions(options: &str) -> (Vec<String>, Vec<String>) {
    let mut defined = Vec::new();
    let mut others = Vec::new();
    let mut words = shlex::split(options).unwrap_or_default().into_iter();
    while let Some(word) = words.next() {
        let Some(rest) = word.strip_prefix("-D") else {
            others.push(word);
            continue;
        };
        let definition = if rest.is_empty() { words.next().unwrap_or_default() } else { rest.into() };
        let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
        defined.push(format!("{name} {value}"));
    }
    (defined, others)
}

/// `source` has its includes in place.
pub fn preprocess(source: &str, options: &str, extensions: &[String]) -> Preprocessed {
    let mut defined = definitions(PREDEFINED).0;
    defined.extend(extensions.iter().map(|extension| format!("{extension} 1")));
    defined.extend(definitions(options).0);
    let prelude = String::from_iter(defined.iter().map(|definition| format!("#define {definition}\n")));

    let mut result = Preprocessed::default();
    let mut macros = Macros::default();
    let mut open: Vec<Branches> = Vec::new();
    // A macro's arguments may run over several lines, so text is expanded only when the macros are about to change.
    let mut text: Vec<Token> = Vec::new();
    for line in lines(&(prelude + source)) {
        let is_active = open.last().is_none_or(|branches| branches.is_active);
        let (directive, rest) = match &line[..] {
            [hash, directive, rest @ ..] if hash == "#" => (directive.as_str(), rest),
            _ if is_active => {
                text.extend(line);
                continue;
            }
            _ => continue,
        };
        match directive {
            "if" | "ifdef" | "ifndef" => {
                let is_taken = is_active && branch_holds(directive, rest, &macros);
                open.push(Branches { is_active: is_taken, is_settled: is_taken || !is_active });
            }
            "elif" | "else" => {
                if let Some(branches) = open.last_mut() {
                    branches.is_active = !branches.is_settled && branch_holds(directive, rest, &macros);
                    branches.is_settled |= branches.is_active;
                }
            }
            "endif" => drop(open.pop()),
            "define" | "undef" if is_active => {
                result.tokens.extend(macros.expand(&std::mem::take(&mut text)));
                match (directive, rest.first()) {
                    ("undef", Some(name)) => macros.undefine(name),
                    _ => macros.define(rest),
                }
            }
            "pragma" if is_active && rest.get(1).is_some_and(|word| word == "FP_CONTRACT") => {
                let follows_code = result.tokens.iter().chain(&text).any(|token| token == "{");
                result.forbids_fusing = !follows_code && rest.last().is_some_and(|word| word == "OFF");
            }
            "pragma" if is_active => result.enabled.extend(enabled_extension(rest)),
            _ => {}
        }
    }
    result.tokens.extend(macros.expand(&text));
    result
}

fn branch_holds(directive: &str, condition: &[Token], macros: &Macros) -> bool {
    let is_defined = || condition.first().is_some_and(|name| macros.has(name));
    match directive {
        "ifdef" => is_defined(),
        "ifndef" => !is_defined(),
        "else" => true,
        _ => holds(condition, macros),
    }
}

fn enabled_extension(pragma: &[Token]) -> Option<String> {
    match pragma {
        [_, extension, name, _, state] if extension == "EXTENSION" && state == "enable" => Some(name.clone()),
        _ => None,
    }
}
