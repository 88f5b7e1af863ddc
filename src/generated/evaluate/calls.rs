//! The calls that change memory, or that the items of a group make together.

use super::Machine;
use super::memory::{Access, Address, decode, encode};
use super::value::{Defined, Reason, Value, require};
use crate::generated::tree::*;
use crate::pixels::Rounding;

fn stored_type(pointer: &Expr) -> Numeric {
    pointer.ty.element().and_then(Type::as_numeric).expect("it points to numbers")
}

impl Machine<'_> {
    pub(super) fn call_together(&mut self, result: Option<VariableId>, call: &Expr, items: &[usize]) -> Defined<()> {
        self.state.writes += items.len();
        match &call.op {
            Op::Call(id) => {
                let results = self.call(*id, &call.operands, items)?;
                let Some(variable) = result else { return Ok(()) };
                for (item, bytes) in items.iter().zip(results) {
                    self.bytes(*item, self.address_of(variable), bytes.len(), Access::Write)?.copy_from_slice(&bytes);
                }
                Ok(())
            }
            Op::Store(rounding) => items.iter().try_for_each(|item| self.store_vector(*item, call, *rounding)),
            Op::WriteImage => items.iter().try_for_each(|item| self.write_image(*item, call)),
            Op::Atomic(atomic, route) => {
                if matches!(route, AtomicRoute::SubGroupReduce | AtomicRoute::SubGroupScan) {
                    for group in self.whole_groups(items)? {
                        self.same_for_all(group, &call.operands[0])?;
                    }
                }
                items.iter().try_for_each(|item| self.atomic(*item, *atomic, call, result))
            }
            Op::Collective(collective) => {
                let groups = self.whole_groups(items)?;
                groups.into_iter().try_for_each(|group| self.collective(group, *collective, call, result))
            }
            Op::AsyncCopy => self.whole_groups(items)?.into_iter().try_for_each(|group| self.copy(group, call)),
            other => unreachable!("{other:?} is no call"),
        }
    }

    fn same_for_all(&mut self, group: &[usize], expr: &Expr) -> Defined<Value> {
        let first = self.value(group[0], expr)?;
        for item in group {
            require(self.value(*item, expr)?.lanes == first.lanes, Reason::Divergence)?;
        }
        Ok(first)
    }

    /// Of the first of `lanes` values.
    fn vector_address(&mut self, item: usize, offset: &Expr, pointer: &Expr, lanes: usize) -> Defined<Address> {
        let bytes = self.value(item, offset)?.integer(0) * (lanes * stored_type(pointer).bytes()) as i128;
        require(bytes >= 0, Reason::OutOfBounds)?;
        self.pointer(item, pointer)?.moved(bytes)
    }

    pub(super) fn load_vector(&mut self, item: usize, call: &Expr) -> Defined<Value> {
        let (ty, pointer) = (call.numeric(), &call.operands[1]);
        let stored = ty.with(stored_type(pointer).scalar);
        let address = self.vector_address(item, &call.operands[0], pointer, ty.lanes)?;
        let value = decode(self.bytes(item, address, ty.lanes * stored.scalar.bytes(), Access::Read)?, stored)?;
        self.arithmetic.cast(&self.checked(value)?, ty)
    }

    fn store_vector(&mut self, item: usize, call: &Expr, rounding: Option<Rounding>) -> Defined<()> {
        let (value, pointer) = (self.value(item, &call.operands[0])?, &call.operands[2]);
        let stored = value.ty.with(stored_type(pointer).scalar);
        let value = self.arithmetic.convert(&value, stored, false, rounding)?;
        let address = self.vector_address(item, &call.operands[1], pointer, stored.lanes)?;
        encode(&value, self.bytes(item, address, stored.lanes * stored.scalar.bytes(), Access::Write)?);
        Ok(())
    }

    fn atomic(&mut self, item: usize, atomic: Atomic, call: &Expr, result: Option<VariableId>) -> Defined<()> {
        let (ty, arguments) = (call.numeric(), self.values(item, &call.operands)?);
        // What it returns is certain only if no other item touches the same value.
        let access = atomic.family().filter(|_| result.is_none()).map_or(Access::Write, Access::Atomic);
        let bytes = self.bytes(item, Address::from_value(&arguments[0]), ty.bytes(), access)?;
        let old_value = decode(bytes, ty)?;
        let (old, amount) = (old_value.integer(0), arguments[arguments.len() - 1].integer(0));
        let new = match atomic {
            Atomic::Add => old + amount,
            Atomic::Sub => old - amount,
            Atomic::Inc => old + 1,
            Atomic::Dec => old - 1,
            Atomic::Min => old.min(amount),
            Atomic::Max => old.max(amount),
            Atomic::And => old & amount,
            Atomic::Or => old | amount,
            Atomic::Xor => old ^ amount,
            Atomic::Cmpxchg if old != arguments[1].integer(0) => old,
            Atomic::Xchg | Atomic::Cmpxchg => amount,
        };
        encode(&Value::scalar(ty.scalar, ty.scalar.depth().wrap(new)), bytes);
        result.map_or(Ok(()), |variable| self.write(item, self.address_of(variable), &old_value))
    }

    /// Sums are of unsigned integers, which wrap to the same value in any order.
    fn collective(
        &mut self,
        group: &[usize],
        kind: Collective,
        call: &Expr,
        result: Option<VariableId>,
    ) -> Defined<()> {
        let scalar = call.numeric().scalar;
        let mut values = Vec::new();
        for item in group {
            values.push(self.value(*item, &call.operands[0])?.integer(0));
        }
        let Some(variable) = result else { return Ok(()) };
        for (place, item) in group.iter().enumerate() {
            let answer = match kind {
                Collective::WorkGroupReduceAdd => values.iter().sum(),
                Collective::WorkGroupReduceMax => values.iter().copied().fold(i128::MIN, i128::max),
                Collective::WorkGroupScanInclusiveAdd => values[..=place].iter().sum(),
                Collective::WorkGroupScanExclusiveAdd => values[..place].iter().sum(),
                Collective::WorkGroupScanInclusiveMin => values[..=place].iter().copied().fold(i128::MAX, i128::min),
                Collective::SubGroupScans | Collective::SubGroupMax | Collective::SubGroupBroadcast => values[place],
            };
            self.write(*item, self.address_of(variable), &Value::scalar(scalar, scalar.depth().wrap(answer)))?;
        }
        Ok(())
    }

    /// From global to local memory. It counts as the work of an item of its own, so barriers must set it apart.
    fn copy(&mut self, group: &[usize], call: &Expr) -> Defined<()> {
        let mut arguments = Vec::new();
        for operand in &call.operands {
            arguments.push(self.same_for_all(group, operand)?);
        }
        let (to, from) = (Address::from_value(&arguments[0]), Address::from_value(&arguments[1]));
        let (count, stride) = (arguments[2].integer(0), arguments[3].integer(0));
        require(count > 0 && stride > 0, Reason::BadArgument)?;
        let size = call.operands[0].ty.element().map_or(0, Type::bytes);
        for index in 0..count {
            let source = from.moved(index * stride * size as i128)?;
            let bytes = self.bytes(group[0], source, size, Access::Read)?.to_vec();
            self.bytes(group[0], to.moved(index * size as i128)?, size, Access::Copy)?.copy_from_slice(&bytes);
        }
        Ok(())
    }
}
