//! The least change that may make an undefined operation a defined one. The type of the node stays.

use super::random::Random;
use crate::generated::evaluate::Reason;
use crate::generated::tree::*;

/// Returns whether anything was changed.
pub fn repair(expr: &mut Expr, reason: Reason, random: &mut Random) -> bool {
    let is_about_values = !matches!(reason, Reason::Race | Reason::Unset | Reason::Divergence | Reason::TooLong);
    // A place may be the target of an assignment, and the last three are whole statements.
    let is_fixed =
        expr.is_place() || matches!(expr.op, Op::Swizzle(_) | Op::Atomic(..) | Op::Collective(_) | Op::Call(_));
    if !is_about_values || is_fixed || expr.ty.as_numeric().is_none() {
        return false;
    }
    let repaired = match expr.op {
        Op::Assign(op) => op.and_then(|op| assignment(expr.clone(), op, reason, random)),
        Op::Increment { .. } => Some(expr.operands[0].clone().assign(Some(Binary::Xor), 1)),
        _ => operation(expr.clone(), reason, random).or_else(|| without_operation(expr)),
    };
    repaired.map(|repaired| *expr = repaired).is_some()
}

/// Keeps only low bits, so that sums and products of such values fit.
fn narrowed(value: Expr, random: &mut Random) -> Expr {
    let ty = value.numeric();
    let bits = ty.promoted().scalar.bits() / 2 - 1;
    let is_wide_scalar = !ty.is_vector() && ty.scalar.bytes() >= 4 && ty.scalar != Scalar::Size;
    match random.below(3) {
        _ if matches!(value.op, Op::Integer(_)) => Expr::constant(ty, random.between(2, 9) as i128),
        0 if is_wide_scalar => value.cast(Scalar::integer(ty.scalar.bytes() / 2, true).times(1)),
        1 if is_wide_scalar || ty.is_vector() => value >> (bits as usize + 1),
        _ => value & ((1usize << bits.min(15)) - 1),
    }
}

fn nonzero(divisor: Expr, random: &mut Random) -> Expr {
    if random.percent(50) { divisor | 1 } else { (divisor & 63) + 1 }
}

fn assignment(expr: Expr, op: Binary, reason: Reason, random: &mut Random) -> Option<Expr> {
    let [target, value] = <[Expr; 2]>::try_from(expr.operands).ok()?;
    let ty = target.numeric();
    Some(match reason {
        _ if ty.is_float() && op == Binary::Multiply => target.assign(Some(Binary::Subtract), value),
        _ if ty.is_float() => target.assign(None, value),
        Reason::Division => target.assign(Some(op), nonzero(value, random)),
        Reason::AddressWidth => target.assign(Some(op), value.cast(UINT)),
        _ if !ty.is_vector() && random.percent(60) => {
            let unsigned = ty.common(value.numeric()).scalar.unsigned().times(1);
            target.assign(Some(op), value.cast(unsigned))
        }
        _ => target.assign(Some(Binary::Xor), value),
    })
}

fn operation(mut expr: Expr, reason: Reason, random: &mut Random) -> Option<Expr> {
    let ty = expr.numeric();
    let unsigned = ty.with(ty.scalar.unsigned());
    let first = expr.operands.first()?.clone();
    let last = expr.operands.last()?.clone();
    let repaired = match (&expr.op, reason) {
        (Op::Binary(op), Reason::SignedOverflow) if random.percent(50) => {
            narrowed(first, random).cast(ty).binary(*op, narrowed(last, random))
        }
        (Op::Binary(op), Reason::SignedOverflow) => {
            let last = if last.numeric().is_vector() { last.cast(unsigned) } else { last };
            first.cast(unsigned).binary(*op, last)
        }
        (Op::Unary(op), Reason::SignedOverflow) => first.cast(unsigned).unary(*op),
        (Op::Binary(op), Reason::Division) => first.binary(*op, nonzero(last, random)),
        (Op::Binary(op), Reason::AddressWidth) if op.gives_truth() => first.cast(INT).binary(*op, last.cast(INT)),
        (Op::Binary(Binary::Multiply), Reason::InexactFloat) => first - last,
        (Op::BuiltIn(BuiltIn::Mul24 | BuiltIn::Mad24), _) => {
            expr.operands = Vec::from_iter(expr.operands.into_iter().map(|operand| narrowed(operand, random).cast(ty)));
            expr
        }
        (Op::Cast | Op::Convert { saturates: false, .. }, Reason::BadArgument) => {
            Expr::new(Op::Convert { saturates: true, rounding: None }, ty, [first])
        }
        (Op::Cast | Op::Convert { .. }, Reason::InexactFloat) if !first.numeric().is_float() => first & 31,
        _ => return None,
    };
    Some(repaired.cast(ty))
}

fn without_operation(expr: &Expr) -> Option<Expr> {
    let same_type = expr.operands.iter().find(|operand| operand.ty == expr.ty).cloned();
    Some(same_type.unwrap_or_else(|| Expr::constant(expr.numeric(), 3))).filter(|other| other != expr)
}
