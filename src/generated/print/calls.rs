//! The names of built-in functions, and the calls that take more than one.

use super::{Printer, declarator};
use crate::generated::tree::*;
use crate::pixels::Rounding;

fn rounding_suffix(rounding: Option<Rounding>) -> &'static str {
    match rounding {
        None => "",
        Some(Rounding::Nearest) => "_rte",
        Some(Rounding::TowardZero) => "_rtz",
        Some(Rounding::Up) => "_rtp",
        Some(Rounding::Down) => "_rtn",
    }
}

/// The `4` of `vload4`, or the `_half4` of `vload_half4`.
fn access_suffix(value: Numeric, pointer: &Expr) -> String {
    let half = if pointer.ty.element() == Some(&value.element().into()) { "" } else { "_half" };
    if value.is_vector() { format!("{half}{}", value.lanes) } else { half.into() }
}

fn texel_suffix(texel: Numeric) -> &'static str {
    match texel.scalar {
        Scalar::Int => "i",
        Scalar::Uint => "ui",
        _ => "f",
    }
}

impl Printer<'_> {
    pub fn callee(&self, call: &Expr) -> String {
        let operands = &call.operands;
        match &call.op {
            Op::Convert { saturates, rounding } => {
                let saturation = if *saturates { "_sat" } else { "" };
                format!("convert_{}{saturation}{}", call.numeric().name(), rounding_suffix(*rounding))
            }
            Op::Reinterpret => format!("as_{}", call.numeric().name()),
            Op::BuiltIn(function) => <&str>::from(function).into(),
            Op::Call(id) => self.function_name(*id),
            Op::Load => format!("vload{}", access_suffix(call.numeric(), &operands[1])),
            Op::Store(rounding) => {
                format!("vstore{}{}", access_suffix(operands[0].numeric(), &operands[2]), rounding_suffix(*rounding))
            }
            Op::ReadImage => format!("read_image{}", texel_suffix(call.numeric())),
            Op::WriteImage => format!("write_image{}", texel_suffix(operands[2].numeric())),
            Op::ImageSize(dimension) => format!("get_image_{}", ["width", "height", "depth"][*dimension]),
            Op::Atomic(atomic, _) => format!("atomic_{}", <&str>::from(atomic)),
            Op::Collective(collective) => <&str>::from(collective).into(),
            other => unreachable!("{other:?} is no call"),
        }
    }

    pub fn call_statement(&self, result: Option<VariableId>, call: &Expr) -> String {
        match (&call.op, result) {
            (Op::Atomic(atomic, route), _) if *route != AtomicRoute::Direct => self.routed(*atomic, *route, call),
            (Op::Collective(collective), Some(id)) if collective.is_of_sub_groups() => {
                self.sub_group_call(*collective, id, &call.operands[0])
            }
            (Op::AsyncCopy, _) => {
                let copy = match call.operands[3].op {
                    Op::Integer(1) => format!("async_work_group_copy({}, 0)", self.arguments(&call.operands[..3])),
                    _ => format!("async_work_group_strided_copy({}, 0)", self.arguments(&call.operands)),
                };
                format!("{{ event_t copied = {copy}; wait_group_events(1, &copied); }}")
            }
            (_, Some(id)) => format!("{} = {};", self.declaration(id), self.expression(call)),
            (_, None) => format!("{};", self.expression(call)),
        }
    }

    fn routed(&self, atomic: Atomic, route: AtomicRoute, call: &Expr) -> String {
        let name: &str = atomic.into();
        let cell =
            format!("volatile {} = {};", declarator(&call.operands[0].ty, "cell"), self.argument(&call.operands[0]));
        let amount = format!("{} = {};", declarator(&call.ty, "amount"), self.argument(&call.operands[1]));
        let by_one_item = |function: &str, item: &str| {
            format!(
                "amount = sub_group_{function}_{name}(amount); \
                 if (get_sub_group_local_id() == {item}) atomic_{name}(cell, amount);"
            )
        };
        let rest = match route {
            AtomicRoute::SubGroupReduce => by_one_item("reduce", "0"),
            AtomicRoute::SubGroupScan => by_one_item("scan_inclusive", "get_sub_group_size() - 1"),
            _ => {
                let new =
                    if atomic == Atomic::Add { "guess + amount".into() } else { format!("{name}(guess, amount)") };
                let variables = declarator(&call.ty, "guess, seen = 0");
                format!(
                    "{variables}; do {{ guess = seen; seen = atomic_cmpxchg(cell, guess, {new}); }} while (seen != guess);"
                )
            }
        };
        format!("{{ {cell} {amount} {rest} }}")
    }

    fn sub_group_call(&self, collective: Collective, result: VariableId, value: &Expr) -> String {
        let own = &self.names[&result];
        let rest = match collective {
            Collective::SubGroupScans => {
                format!("{own} = sub_group_scan_inclusive_add({own}) - sub_group_scan_exclusive_add({own});")
            }
            Collective::SubGroupMax => format!("{own} = min(sub_group_reduce_max({own}), {own});"),
            _ => format!(
                "for (uint turn = 0; turn < get_sub_group_size(); turn++) {{ {} = sub_group_broadcast(~{own}, turn); \
                 if (turn == get_sub_group_local_id()) {own} = ~heard; }}",
                declarator(&value.ty, "heard")
            ),
        };
        format!("{} = {}; {rest}", self.declaration(result), self.argument(value))
    }
}
