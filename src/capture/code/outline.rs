//! A program's functions and types.

use super::preprocess::preprocess;
use super::tokens::{Token, closing, is_name, split};
use crate::pixels::Depth;
use std::collections::{BTreeSet, HashMap};

pub struct Code {
    /// As the compiler sees them.
    pub(super) tokens: Vec<Token>,
    pub(super) functions: HashMap<Token, Function>,
    /// What each typedef, struct or global variable is declared as.
    declarations: HashMap<Token, Vec<Token>>,
    /// Every token of the program.
    pub words: BTreeSet<Token>,
    /// The extensions that a pragma enables.
    pub enabled: Vec<String>,
    pub forbids_fusing: bool,
}

#[derive(Default)]
pub(super) struct Function {
    pub parameters: Vec<Vec<Token>>,
    pub body: Vec<Token>,
}

/// What a type is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    /// A scalar or a vector, with its number of lanes.
    Builtin(Depth, usize),
    /// A struct whose fields all have one scalar type.
    Uniform(Depth),
    Mixed,
    /// `void`, or a type that is not understood.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParameterKind {
    Value,
    Buffer,
    Local,
    Image,
    Sampler,
    /// A pipe or a device's queue.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub element: Element,
    pub is_writable: bool,
    pub is_readable: bool,
    pub is_constant: bool,
}

/// The scalar type and the lanes of a name such as `float4`.
pub fn builtin_type(name: &str) -> Option<(Depth, usize)> {
    use Depth::*;
    let scalar = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let depth =
        [U8, I8, U16, I16, U32, I32, U64, I64, F16, F32, F64].into_iter().find(|own| own.cl_type() == scalar)?;
    match &name[scalar.len()..] {
        "" => Some((depth, 1)),
        lanes => lanes.parse().ok().filter(|lanes| [2, 3, 4, 8, 16].contains(lanes)).map(|lanes| (depth, lanes)),
    }
}

impl Code {
    /// `extensions` are those of the device that built it.
    pub fn read(source: &str, options: &str, extensions: &[String]) -> Code {
        let preprocessed = preprocess(source, options, extensions);
        let tokens = simplified(&preprocessed.tokens);
        let mut code = Code {
            functions: HashMap::new(),
            declarations: HashMap::new(),
            words: tokens.iter().cloned().collect(),
            enabled: preprocessed.enabled,
            forbids_fusing: preprocessed.forbids_fusing,
            tokens: preprocessed.tokens,
        };
        let mut start = 0;
        let mut next = 0;
        while next < tokens.len() {
            let end = closing(&tokens, next);
            if tokens[next] == "{" && next > start && tokens[next - 1] == ")" {
                code.add_function(&tokens[start..next], &tokens[next + 1..end]);
                start = end + 1;
            } else if tokens[next] == ";" {
                code.add_declaration(&tokens[start..next]);
                start = next + 1;
            }
            next = end + 1;
        }
        code
    }

    fn add_function(&mut self, head: &[Token], body: &[Token]) {
        let Some(open) = head.iter().position(|token| token == "(").filter(|open| *open > 0) else { return };
        let parameters = split(&head[open + 1..head.len() - 1], ",");
        // Overloads are taken together.
        let function = self.functions.entry(head[open - 1].clone()).or_default();
        function.parameters = parameters.into_iter().filter(|tokens| tokens.len() > 1).map(Vec::from).collect();
        function.body.extend_from_slice(body);
    }

    fn add_declaration(&mut self, tokens: &[Token]) {
        let declared = split(tokens, "=")[0];
        if let Some(open) = declared.iter().position(|token| token == "{").filter(|open| *open > 0) {
            let fields = &declared[open..closing(declared, open)];
            if is_name(&declared[open - 1]) && !["struct", "union", "enum"].contains(&declared[open - 1].as_str()) {
                self.declarations.insert(declared[open - 1].clone(), fields.into());
            }
        }
        if let Some(name) = declared_name(declared).filter(|name| !self.declarations.contains_key(*name)) {
            self.declarations.insert(name.clone(), tokens.iter().filter(|token| *token != name).cloned().collect());
        }
    }

    /// `None` if there is no such function.
    pub fn parameters(&self, kernel: &str) -> Option<Vec<Parameter>> {
        Some(self.functions.get(kernel)?.parameters.iter().map(|tokens| self.parameter(tokens)).collect())
    }

    fn parameter(&self, tokens: &[Token]) -> Parameter {
        let name = declared_name(tokens).cloned().unwrap_or_default();
        let written = Vec::from_iter(tokens.iter().filter(|token| **token != name).cloned());
        let full = self.without_typedefs(&written, 0);
        // A `const` after the star is the pointer's own, and the fields of a struct have stars of their own.
        let outer = Vec::from_iter(full.iter().take_while(|token| !["*", "["].contains(&token.as_str())));
        let has = |word: &str| outer.iter().any(|token| token.trim_start_matches("__") == word);
        let is_image = outer.iter().any(|token| token.starts_with("image") && token.ends_with("_t"));
        let kind = match () {
            _ if has("pipe") || has("queue_t") => ParameterKind::Other,
            _ if is_image => ParameterKind::Image,
            _ if has("sampler_t") => ParameterKind::Sampler,
            _ if has("local") => ParameterKind::Local,
            _ if has("global") || has("constant") => ParameterKind::Buffer,
            _ => ParameterKind::Value,
        };
        let is_writable =
            if is_image { has("write_only") || has("read_write") } else { !has("const") && !has("constant") };
        let (is_readable, is_constant) = (!has("write_only"), has("constant"));
        Parameter { name, kind, element: self.element(&written), is_writable, is_readable, is_constant }
    }

    fn without_typedefs(&self, tokens: &[Token], depth: usize) -> Vec<Token> {
        let mut result = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let names_field = tokens.get(index + 1).is_some_and(|next| [";", ",", "["].contains(&next.as_str()));
            match self.declarations.get(token).filter(|_| depth < 8 && !names_field) {
                Some(declared) => result.extend(self.without_typedefs(declared, depth + 1)),
                None => result.push(token.clone()),
            }
        }
        result
    }

    pub(super) fn element(&self, type_tokens: &[Token]) -> Element {
        let full = self.without_typedefs(type_tokens, 0);
        let types = Vec::from_iter(full.iter().filter_map(|token| builtin_type(token)));
        match types[..] {
            [] => Element::Unknown,
            [(depth, lanes)] if !full.iter().any(|token| token == "{") => Element::Builtin(depth, lanes),
            [(depth, _), ..] if types.iter().all(|(other, _)| *other == depth) => Element::Uniform(depth),
            _ => Element::Mixed,
        }
    }

    /// The bodies and declarations that a kernel uses, directly or not, and its own.
    pub(super) fn reached(&self, kernel: &str) -> Vec<&[Token]> {
        let mut seen = BTreeSet::from([kernel]);
        let mut unread = vec![kernel];
        let mut reached = Vec::new();
        while let Some(name) = unread.pop() {
            let mut pieces = Vec::from_iter(self.declarations.get(name));
            if let Some(function) = self.functions.get(name) {
                pieces.extend(function.parameters.iter().chain([&function.body]));
            }
            for piece in pieces {
                unread.extend(piece.iter().map(Token::as_str).filter(|token| seen.insert(token)));
                reached.push(&piece[..]);
            }
        }
        reached
    }

    /// Whether it names this type anywhere, as a scalar or a vector.
    pub fn has_type(&self, depth: Depth) -> bool {
        self.words.iter().any(|word| builtin_type(word).is_some_and(|(own, _)| own == depth))
    }

    /// Every token of a kernel and of what it uses.
    pub fn words_of(&self, kernel: &str) -> BTreeSet<&str> {
        self.reached(kernel).into_iter().flatten().map(Token::as_str).collect()
    }
}

/// The name that a declaration declares: its last one outside brackets.
pub(super) fn declared_name(tokens: &[Token]) -> Option<&Token> {
    let mut name = None;
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        match token.as_str() {
            // A pointer to an array, as in `float (*name)[3]`.
            "(" if tokens.get(next + 1).is_some_and(|inner| inner == "*") => {
                return declared_name(&tokens[next + 1..closing(tokens, next)]);
            }
            // A function's prototype.
            "(" => return None,
            "{" => name = None,
            _ if is_name(token) => name = Some(token),
            _ => {}
        }
        next = closing(tokens, next) + 1;
    }
    name
}

/// Without attributes, and with one word for each integer type.
fn simplified(tokens: &[Token]) -> Vec<Token> {
    let mut result = Vec::new();
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let sized = tokens.get(next + 1).filter(|after| ["char", "short", "int", "long"].contains(&after.as_str()));
        match (token.as_str(), sized) {
            ("__attribute__" | "_Pragma", _) => next = closing(tokens, next + 1),
            ("unsigned", Some(size)) => {
                result.push(format!("u{size}"));
                next += 1;
            }
            ("unsigned", None) => result.push("uint".into()),
            _ => result.push(token.clone()),
        }
        next += 1;
    }
    result
}
