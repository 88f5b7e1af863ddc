//! Expressions, with the parentheses that C needs and those that a reader does.

use super::{MEMBERS, Printer, declarator};
use crate::generated::tree::*;

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Comma,
    Assignment,
    Conditional,
    Logical,
    /// Shifts too. Few readers know their order, so their operands are always set apart.
    Bitwise,
    Comparison,
    Sum,
    Product,
    Prefix,
    Postfix,
}

fn binding(expr: &Expr) -> Binding {
    match &expr.op {
        Op::Comma => Binding::Comma,
        Op::Assign(_) => Binding::Assignment,
        Op::Conditional => Binding::Conditional,
        Op::Binary(Binary::Add | Binary::Subtract) | Op::Offset => Binding::Sum,
        Op::Binary(Binary::Multiply | Binary::Divide | Binary::Remainder) => Binding::Product,
        Op::Binary(op) if op.is_logical() => Binding::Logical,
        Op::Binary(op) if op.gives_truth() => Binding::Comparison,
        Op::Binary(_) => Binding::Bitwise,
        Op::Integer(_) | Op::Float(_) | Op::Unary(_) | Op::Cast | Op::Compose => Binding::Prefix,
        Op::Dereference | Op::Address | Op::Increment { is_prefix: true, .. } => Binding::Prefix,
        _ => Binding::Postfix,
    }
}

fn integer(scalar: Scalar, value: i128) -> String {
    let digits = if value > 0xffff { format!("{value:#x}") } else { value.to_string() };
    match scalar {
        // The digits of the lowest value do not fit the type without their sign.
        Scalar::Int if value == i32::MIN.into() => "INT_MIN".into(),
        Scalar::Long if value == i64::MIN.into() => "LONG_MIN".into(),
        Scalar::Int => digits,
        Scalar::Uint => digits + "u",
        Scalar::Long => digits + "L",
        Scalar::Ulong => digits + "UL",
        _ => format!("({}){digits}", scalar.name()),
    }
}

fn float(scalar: Scalar, value: f64) -> String {
    match scalar {
        Scalar::Half => format!("(half){:?}f", value as f32),
        Scalar::Float => format!("{:?}f", value as f32),
        _ => format!("{value:?}"),
    }
}

impl Printer<'_> {
    /// In parentheses, unless it binds at least as tightly as `least`.
    fn operand(&self, expr: &Expr, least: Binding) -> String {
        let text = self.expression(expr);
        if binding(expr) < least { format!("({text})") } else { text }
    }

    pub fn argument(&self, expr: &Expr) -> String {
        self.operand(expr, Binding::Assignment)
    }

    pub fn arguments(&self, exprs: &[Expr]) -> String {
        Vec::from_iter(exprs.iter().map(|expr| self.argument(expr))).join(", ")
    }

    fn prefixed(&self, prefix: &str, operand: &Expr) -> String {
        let text = self.operand(operand, Binding::Prefix);
        // Two signs in a row would be a decrement.
        if prefix == "-" && text.starts_with('-') { format!("-({text})") } else { format!("{prefix}{text}") }
    }

    fn binary(&self, expr: &Expr, sign: &str) -> String {
        let (left, right) = match binding(expr) {
            Binding::Product => (Binding::Product, Binding::Prefix),
            Binding::Sum => (Binding::Sum, Binding::Product),
            Binding::Comparison => (Binding::Sum, Binding::Sum),
            Binding::Logical => (Binding::Comparison, Binding::Comparison),
            _ => (Binding::Prefix, Binding::Prefix),
        };
        format!("{} {sign} {}", self.operand(&expr.operands[0], left), self.operand(&expr.operands[1], right))
    }

    pub fn expression(&self, expr: &Expr) -> String {
        let operands = &expr.operands;
        let base = || self.operand(&operands[0], Binding::Postfix);
        match &expr.op {
            Op::Integer(value) => integer(expr.numeric().scalar, *value),
            Op::Float(value) => float(expr.numeric().scalar, *value),
            Op::Sampler(sampling) => {
                let (coordinates, addressing) = (if sampling.is_normalized() { "TRUE" } else { "FALSE" }, sampling);
                format!("CLK_NORMALIZED_COORDS_{coordinates} | {} | CLK_FILTER_NEAREST", <&str>::from(addressing))
            }
            Op::Variable(id) => self.names[id].clone(),
            Op::Index => format!("{}[{}]", base(), self.expression(&operands[1])),
            Op::Member(member) if operands[0].op == Op::Dereference => {
                format!("{}->{}", self.operand(&operands[0].operands[0], Binding::Postfix), MEMBERS[*member])
            }
            Op::Member(member) => format!("{}.{}", base(), MEMBERS[*member]),
            Op::Swizzle(swizzle) => format!("{}.{}", base(), swizzle.text),
            Op::Dereference => self.prefixed("*", &operands[0]),
            Op::Address => self.prefixed("&", &operands[0]),
            Op::Offset => self.binary(expr, "+"),
            Op::Unary(op) => self.prefixed(op.into(), &operands[0]),
            Op::Binary(op) => self.binary(expr, op.into()),
            Op::Cast if !expr.ty.as_numeric().is_some_and(Numeric::is_vector) => {
                self.prefixed(&format!("({})", declarator(&expr.ty, "").trim_end()), &operands[0])
            }
            Op::Cast | Op::Compose => format!("({})({})", expr.numeric().name(), self.arguments(operands)),
            Op::List => format!("{{{}}}", self.arguments(operands)),
            Op::Conditional => {
                let [condition, then, otherwise] = [0, 1, 2].map(|n| self.operand(&operands[n], Binding::Logical));
                format!("{condition} ? {then} : {otherwise}")
            }
            Op::Comma => self.arguments(operands),
            Op::Assign(op) => {
                let sign = op.map_or("", <&str>::from);
                format!("{} {sign}= {}", self.operand(&operands[0], Binding::Prefix), self.argument(&operands[1]))
            }
            Op::Increment { by, is_prefix } => {
                let sign = if *by > 0 { "++" } else { "--" };
                if *is_prefix { self.prefixed(sign, &operands[0]) } else { base() + sign }
            }
            Op::WorkItem(query, dimension) => format!("{}({dimension})", <&str>::from(query)),
            _ => format!("{}({})", self.callee(expr), self.arguments(operands)),
        }
    }
}
