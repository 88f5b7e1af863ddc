//! A program's source, rewritten to round as another device may.
//!
//! Each product that a compiler may fuse, each divisor and each inexact built-in goes through a function of
//! `moved.cl`. The move is about twice what OpenCL allows, so that what a real device gives lies well inside.

use super::outline::{Code, builtin_type};
use super::terms::Terms;
use super::tokens::{Token, closing, is_name, split};
use crate::pixels::Depth;

/// The most ulps that OpenCL allows each function, and its name. A geometric function has the bound of four lanes.
const BOUNDS: [(u32, &str); 7] = [
    (2, "cbrt degrees log1p radians rsqrt"),
    (3, "exp exp10 exp2 expm1 log log10 log2 sqrt"),
    (4, "acos acosh asin asinh cos cosh cospi hypot sin sincos sinh sinpi"),
    (5, "acospi asinpi atan atanh atanpi length tan tanh"),
    (6, "atan2 atan2pi normalize tanpi"),
    (11, "distance"),
    (16, "erf erfc lgamma lgamma_r pow pown powr rootn tgamma"),
];
/// For `native_`, `half_` and `fast_` functions, and relaxed math. With the margins it becomes the 8192 of `half_`.
const APPROXIMATE_BOUND: u32 = 2048;
/// These add up products, so their error follows the size of their arguments and not that of their result.
const SUMS_OF_PRODUCTS: [&str; 5] = ["mad", "dot", "cross", "mix", "smoothstep"];
const ROUNDING_FUNCTIONS: [&str; 5] = ["floor", "ceil", "rint", "round", "trunc"];

/// Where values are moved to.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    AwayFromZero,
    TowardsZero,
    /// Either, by the value's bits.
    Mixed,
}

/// How far a texel moves on its way in or out: by so many ulps of a float, and by an absolute step.
#[derive(Clone, Copy, Default)]
pub struct TexelError {
    pub ulps: f32,
    pub step: f32,
}

#[derive(Clone, Copy)]
pub struct Moves {
    pub direction: Direction,
    pub has_relaxed_math: bool,
    pub may_fuse: bool,
    /// Whether a literal such as `0.5` is a double.
    pub has_doubles: bool,
    pub read: TexelError,
    pub written: TexelError,
}

impl Code {
    pub fn with_moves(&self, moves: Moves) -> String {
        let rewriter = Rewriter { code: self, terms: Terms::of(&self.tokens), moves };
        let mut text = self.prelude(moves);
        let mut next = 0;
        while next < self.tokens.len() {
            let piece = &self.tokens[next..self.tokens.len().min(closing(&self.tokens, next) + 1)];
            let is_body = piece[0] == "{" && next > 0 && self.tokens[next - 1] == ")";
            text += &if is_body { rewriter.group(piece, false) } else { piece.join(" ") };
            text += if is_body || piece[0] == ";" { "\n" } else { " " };
            next += piece.len();
        }
        text
    }

    fn prelude(&self, moves: Moves) -> String {
        let has_halves = self.enabled.iter().any(|name| name == "cl_khr_fp16") && self.has_type(Depth::F16);
        let (mask, bit) = match moves.direction {
            Direction::AwayFromZero => (0, 0),
            Direction::TowardsZero => (0, 1),
            Direction::Mixed => (1, 1),
        };
        let mut lines =
            Vec::from_iter(self.enabled.iter().map(|name| format!("#pragma OPENCL EXTENSION {name} : enable")));
        if moves.has_doubles {
            lines.push("#pragma OPENCL EXTENSION cl_khr_fp64 : enable".into());
        }
        if !moves.may_fuse {
            lines.push("#pragma OPENCL FP_CONTRACT OFF".into());
        }
        lines.push(format!("#define CLC_SIGN_MASK {mask}\n#define CLC_SIGN_BIT {bit}"));
        lines.push(format!("#define CLC_HAS_DOUBLES {}", u8::from(moves.has_doubles)));
        lines.push(format!("#define CLC_HAS_HALVES {}", u8::from(has_halves)));
        lines.push(include_str!("moved.cl").into());
        lines.join("\n")
    }
}

struct Rewriter<'a> {
    code: &'a Code,
    terms: Terms<'a>,
    moves: Moves,
}

impl Rewriter<'_> {
    /// Tokens in brackets. `is_rounded` says that their value goes straight into an integer.
    fn group(&self, tokens: &[Token], is_rounded: bool) -> String {
        match tokens {
            [open, inside @ .., close] => format!("{open} {} {close}", self.sequence(inside, is_rounded)),
            _ => tokens.join(" "),
        }
    }

    /// Statements, or a part of one.
    fn sequence(&self, tokens: &[Token], is_rounded: bool) -> String {
        let mut parts = Vec::new();
        let mut next = 0;
        while next < tokens.len() {
            let operands = self.terms.operands(tokens, next);
            let Some(end) = operands.last().map(|last| last.end) else {
                let end = tokens.len().min(closing(tokens, next) + 1);
                parts.push(self.group(&tokens[next..end], false));
                next = end;
                continue;
            };
            let following = tokens.get(end).map(Token::as_str);
            let is_stored = next >= 2 && tokens[next - 2..next] == ["]", "="] && following == Some(";");
            let is_last_step = is_stored || is_rounded && next == 0 && following.is_none();
            parts.push(self.term(tokens, &operands, is_last_step));
            next = match following {
                // Here these are no signs of the next term.
                Some(operator @ ("+" | "-" | "&")) => {
                    parts.push(operator.into());
                    end + 1
                }
                Some("*=" | "/=") => {
                    let value = split(split(&tokens[end + 1..], ";")[0], ",")[0];
                    parts.push(self.assignment(&tokens[next..end], &tokens[end], value));
                    end + 1 + value.len()
                }
                _ => end,
            };
        }
        parts.join(" ")
    }

    /// Operands with `*`, `/` and `%` between them. A product cannot be fused if it `is_last_step`.
    fn term(&self, tokens: &[Token], operands: &[std::ops::Range<usize>], is_last_step: bool) -> String {
        let start = operands[0].start;
        let mut text = self.operand(&tokens[operands[0].clone()]);
        let Some(last) = operands[1..].last() else { return text };
        for operand in &operands[1..] {
            let value = self.operand(&tokens[operand.clone()]);
            text += &match tokens[operand.start - 1].as_str() {
                "/" => format!(" / {}", divisor(&tokens[start..operand.end].join(" "), &value)),
                operator => format!(" {operator} {value}"),
            };
        }
        if tokens[last.start - 1] == "*" && self.moves.may_fuse && !is_last_step {
            text = format!("clc_product({text})");
        }
        // A constant stays one, since it may be the length of an array.
        let original = tokens[start..last.end].join(" ");
        format!("__builtin_choose_expr(__builtin_constant_p({original}), {original}, {text})")
    }

    fn assignment(&self, target: &[Token], operator: &str, value: &[Token]) -> String {
        let moved = self.sequence(value, false);
        match operator {
            "/=" => format!("/= {}", divisor(&format!("({}) / ({})", target.join(" "), value.join(" ")), &moved)),
            _ if self.moves.may_fuse => format!("*= clc_product({moved})"),
            _ => format!("*= {moved}"),
        }
    }

    fn operand(&self, tokens: &[Token]) -> String {
        let mut parts = Vec::new();
        let mut next = 0;
        while next < tokens.len() {
            let is_call = is_name(&tokens[next]) && tokens.get(next + 1).is_some_and(|token| token == "(");
            let end = tokens.len().min(closing(tokens, next + usize::from(is_call)) + 1);
            let is_cast_to_integer = next >= 3 && tokens[next - 1] == ")" && is_integer_type(&tokens[next - 2]);
            parts.push(match &tokens[next..end] {
                [name, _, arguments @ .., _] if is_call => self.call(name, arguments),
                piece => self.group(piece, is_cast_to_integer),
            });
            next = end;
        }
        parts.join(" ")
    }

    fn call(&self, name: &str, arguments: &[Token]) -> String {
        let converted_to = name.strip_prefix("convert_").and_then(|rest| rest.split('_').next());
        let is_rounded = ROUNDING_FUNCTIONS.contains(&name) || converted_to.is_some_and(is_integer_type);
        let mut arguments = Vec::from_iter(split(arguments, ",").into_iter().map(|one| self.sequence(one, is_rounded)));
        let is_built_in = !self.code.functions.contains_key(name);
        if is_built_in && SUMS_OF_PRODUCTS.contains(&name) {
            arguments = arguments.iter().map(|argument| format!("clc_product({argument})")).collect();
        }
        if let (Some(colour), "write_imagef") = (arguments.last_mut(), name) {
            *colour = self.moves.written.around(colour);
        }
        let call = format!("{name}({})", arguments.join(", "));
        match self.bound(name).filter(|_| is_built_in) {
            Some(ulps) => format!("clc_result({call}, {}.0f, 0.0f)", ulps.saturating_mul(2).min(APPROXIMATE_BOUND)),
            None if name == "read_imagef" => self.moves.read.around(&call),
            None => call,
        }
    }

    /// `None` for a function that is exact, or no built-in.
    fn bound(&self, name: &str) -> Option<u32> {
        let of_table = |name: &str| BOUNDS.iter().find(|(_, names)| names.split(' ').any(|own| own == name));
        match ["native_", "half_", "fast_"].iter().find_map(|prefix| name.strip_prefix(prefix)) {
            Some(rest) => {
                (of_table(rest).is_some() || rest == "divide" || rest == "recip").then_some(APPROXIMATE_BOUND)
            }
            None if self.moves.has_relaxed_math && !name.ends_with("sqrt") => of_table(name).map(|_| APPROXIMATE_BOUND),
            None => of_table(name).map(|(ulps, _)| *ulps),
        }
    }
}

impl TexelError {
    fn around(self, value: &str) -> String {
        format!("clc_result({value}, {:?}f, {:?}f)", self.ulps, self.step)
    }
}

/// It takes the quotient's type first, so that an integer moves if a float is divided by it.
fn divisor(quotient: &str, value: &str) -> String {
    format!("clc_divisor((__typeof__({quotient}))({value}))")
}

fn is_integer_type(name: &str) -> bool {
    builtin_type(name).is_some_and(|(depth, _)| !depth.is_float())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Without spaces, and without the guard for constants.
    fn rewritten(statement: &str) -> String {
        let code =
            Code::read(&format!("typedef float real; float length(int x) {{}} void k() {{ {statement} }}"), "", &[]);
        let error = TexelError::default();
        let moves = Moves {
            direction: Direction::Mixed,
            has_relaxed_math: false,
            may_fuse: true,
            has_doubles: false,
            read: error,
            written: error,
        };
        let text = code.with_moves(moves).replace(' ', "");
        let body = text.split_once("voidk(){").unwrap().1.trim_end().trim_end_matches('}');
        let guard = regex::Regex::new(r"__builtin_choose_expr\(__builtin_constant_p\([^,]*,[^,]*,").unwrap();
        guard.replace_all(body, "(").into()
    }

    #[test]
    fn only_what_may_round_otherwise_is_moved() {
        let table = [
            ("y = a - b * -c;", "y=a-(clc_product(b*-c));"),
            ("y = (real)-a / 3;", "y=((real)-a/clc_divisor((__typeof__((real)-a/3))(3)));"),
            ("y /= n + 1;", "y/=clc_divisor((__typeof__((y)/(n+1)))(n+1));"),
            ("y = pow(x, 2) + length(1);", "y=clc_result(pow(x,2),32.0f,0.0f)+length(1);"),
            ("y = dot(a, b);", "y=dot(clc_product(a),clc_product(b));"),
            ("real *p = q; if (a) *p = 1;", "real*p=q;if(a)*p=1;"),
            ("p[i] = a * b; n = (int)(a * b);", "p[i]=(a*b);n=(int)((a*b));"),
        ];
        for (statement, wanted) in table {
            assert_eq!(rewritten(statement), wanted);
        }
    }
}
