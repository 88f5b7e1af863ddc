//! The value of an expression for one item.

use super::Machine;
use super::memory::{Access, Address, Byte, decode, encode};
use super::value::{Defined, Reason, Value, require};
use crate::generated::tree::*;

/// The type of the [`Value`] that stands for one of `ty`.
#[inline]
fn held_as(ty: &Type) -> Numeric {
    ty.as_numeric().unwrap_or(Scalar::Ulong.times(1))
}

fn element_bytes(pointer: &Expr) -> i128 {
    pointer.ty.element().map_or(0, Type::bytes) as i128
}

impl Machine<'_> {
    /// Evaluates an expression for what it changes.
    pub(super) fn perform(&mut self, item: usize, expr: &Expr) -> Defined<()> {
        if expr.op == Op::Assign(None) && expr.ty.is_aggregate() {
            self.state.writes += 1;
            let address = self.place(item, &expr.operands[0])?;
            return self.store(item, address, &expr.ty, &expr.operands[1]).map_err(|why| why.at(expr));
        }
        self.value(item, expr).map(|_| ())
    }

    /// Converts as an assignment does.
    pub(super) fn store(&mut self, item: usize, address: Address, ty: &Type, expr: &Expr) -> Defined<()> {
        if ty.is_aggregate() {
            let bytes = self.bytes_of(item, expr, ty)?;
            self.bytes(item, address, bytes.len(), Access::Write)?.copy_from_slice(&bytes);
            return Ok(());
        }
        let value = self.converted(item, expr, ty)?;
        self.write(item, address, &value)
    }

    fn converted(&mut self, item: usize, expr: &Expr, ty: &Type) -> Defined<Value> {
        let value = self.value(item, expr)?;
        self.arithmetic.cast(&value, held_as(ty)).map_err(|why| why.at(expr))
    }

    /// The bytes that a variable of type `ty` would have after `expr` was assigned to it.
    pub(super) fn bytes_of(&mut self, item: usize, expr: &Expr, ty: &Type) -> Defined<Vec<Byte>> {
        let size = ty.bytes();
        let mut bytes = vec![Byte::set(0); size];
        match (&expr.op, ty) {
            _ if !ty.is_aggregate() => encode(&self.converted(item, expr, ty)?, &mut bytes),
            (Op::List, _) => {
                for (index, part) in expr.operands.iter().enumerate() {
                    let (offset, part_type) = match ty {
                        Type::Record(record) => (record.offset(index), &record.members[index]),
                        Type::Array(element, _) => (index * element.bytes(), &**element),
                        _ => unreachable!("it is an aggregate"),
                    };
                    let part = self.bytes_of(item, part, part_type)?;
                    bytes[offset..][..part.len()].copy_from_slice(&part);
                }
            }
            (Op::Call(id), _) => bytes = self.call(*id, &expr.operands, &[item])?.remove(0),
            (Op::Conditional, _) => {
                let chosen = if self.value(item, &expr.operands[0])?.is_true() { 1 } else { 2 };
                bytes = self.bytes_of(item, &expr.operands[chosen], ty)?;
            }
            _ => {
                let address = self.place(item, expr)?;
                bytes.copy_from_slice(self.bytes(item, address, size, Access::Read)?);
            }
        }
        Ok(bytes)
    }

    /// Of a pointer, or of an array's first element.
    pub(super) fn pointer(&mut self, item: usize, expr: &Expr) -> Defined<Address> {
        match expr.ty {
            Type::Array(..) => self.place(item, expr)?.part(0, expr.ty.bytes()),
            _ => Ok(Address::from_value(&self.value(item, expr)?)),
        }
    }

    fn place(&mut self, item: usize, expr: &Expr) -> Defined<Address> {
        let operands = &expr.operands;
        let address = match (&expr.op, operands.first().map(|base| &base.ty)) {
            (Op::Variable(id), _) => return Ok(self.address_of(*id)),
            (Op::Member(member), Some(Type::Record(record))) => {
                self.place(item, &operands[0])?.part(record.offset(*member), expr.ty.bytes())
            }
            (Op::Dereference, _) => self.pointer(item, &operands[0]),
            _ => self.indexed(item, operands),
        };
        address.map_err(|why| why.at(expr))
    }

    fn indexed(&mut self, item: usize, operands: &[Expr]) -> Defined<Address> {
        let base = self.pointer(item, &operands[0])?;
        base.moved(self.value(item, &operands[1])?.integer(0) * element_bytes(&operands[0]))
    }

    #[inline]
    pub(super) fn value(&mut self, item: usize, expr: &Expr) -> Defined<Value> {
        self.state.steps += 1;
        let mut value = self.unblamed_value(item, expr);
        if let Err(why) = &mut value {
            *why = why.at(expr);
        }
        value
    }

    pub(super) fn values(&mut self, item: usize, exprs: &[Expr]) -> Defined<Vec<Value>> {
        exprs.iter().map(|expr| self.value(item, expr)).collect()
    }

    fn unblamed_value(&mut self, item: usize, expr: &Expr) -> Defined<Value> {
        let (ty, operands, arithmetic) = (held_as(&expr.ty), &expr.operands, self.arithmetic);
        match &expr.op {
            _ if matches!(expr.ty, Type::Array(..)) => Ok(self.pointer(item, expr)?.to_value()),
            Op::Integer(value) => Ok(Value::scalar(ty.scalar, ty.scalar.depth().wrap(*value))),
            Op::Float(value) => Ok(Value::scalar(ty.scalar, arithmetic.float_lane(ty.scalar, *value)?)),
            Op::Sampler(sampling) => Ok(Value::scalar(ty.scalar, *sampling as u64)),
            Op::Variable(_) | Op::Index | Op::Member(_) | Op::Dereference => {
                let address = self.place(item, expr)?;
                self.read(item, address, ty)
            }
            Op::Address => Ok(self.place(item, &operands[0])?.to_value()),
            Op::Offset => Ok(self.indexed(item, operands)?.to_value()),
            Op::Swizzle(swizzle) => {
                let whole = self.value(item, &operands[0])?;
                Value::from_fn(ty, |lane| Ok(whole.lanes[swizzle.lanes[lane]]))
            }
            Op::Compose => {
                let parts = self.values(item, operands)?;
                let mut lanes = parts.iter().flat_map(|part| &part.lanes[..part.ty.lanes]);
                Value::from_fn(ty, |_| Ok(*lanes.next().expect("the parts fill the vector")))
            }
            Op::Unary(op) => arithmetic.unary(*op, ty, &self.value(item, &operands[0])?),
            Op::Binary(op) => self.binary(item, *op, expr),
            Op::Conditional => self.conditional(item, expr),
            Op::Comma => self.perform(item, &operands[0]).and_then(|()| self.value(item, &operands[1])),
            Op::Assign(_) | Op::Increment { .. } => self.assign(item, expr),
            Op::Cast => arithmetic.cast(&self.value(item, &operands[0])?, ty),
            Op::Convert { saturates, rounding } => {
                arithmetic.convert(&self.value(item, &operands[0])?, ty, *saturates, *rounding)
            }
            Op::Reinterpret => {
                let mut bytes = [Byte::default(); 128];
                encode(&self.value(item, &operands[0])?, &mut bytes);
                self.checked(decode(&bytes, ty)?)
            }
            Op::BuiltIn(function) => arithmetic.built_in(*function, ty, &self.values(item, operands)?),
            Op::WorkItem(query, dimension) => self.query(item, *query, *dimension),
            Op::Call(id) => decode(&self.call(*id, operands, &[item])?[0], ty),
            Op::Load => self.load_vector(item, expr),
            Op::ReadImage => self.read_image(item, expr),
            Op::ImageSize(dimension) => {
                Ok(Value::scalar(Scalar::Int, super::images::type_of(&operands[0]).size[*dimension] as u64))
            }
            other => unreachable!("{other:?} has no value inside an expression"),
        }
    }

    fn binary(&mut self, item: usize, op: Binary, expr: &Expr) -> Defined<Value> {
        let left = self.value(item, &expr.operands[0])?;
        let is_decided = op.is_logical() && left.is_true() == (op == Binary::Either);
        if is_decided && !expr.numeric().is_vector() {
            return Ok(Value::scalar(Scalar::Int, left.is_true().into()));
        }
        self.arithmetic.binary(op, &left, &self.value(item, &expr.operands[1])?)
    }

    fn conditional(&mut self, item: usize, expr: &Expr) -> Defined<Value> {
        let condition = self.value(item, &expr.operands[0])?;
        if !condition.ty.is_vector() {
            return self.converted(item, &expr.operands[if condition.is_true() { 1 } else { 2 }], &expr.ty);
        }
        let sides = self.values(item, &expr.operands[1..])?;
        Value::from_fn(expr.numeric(), |lane| Ok(sides[usize::from(!condition.selects(lane))].lane(lane)))
    }

    /// An assignment or an increment.
    fn assign(&mut self, item: usize, expr: &Expr) -> Defined<Value> {
        self.state.writes += 1;
        let (target, ty) = (&expr.operands[0], held_as(&expr.ty));
        let (op, right) = match expr.op {
            Op::Assign(op) => (op, self.value(item, &expr.operands[1])?),
            Op::Increment { by, .. } => {
                let op = if by > 0 { Binary::Add } else { Binary::Subtract };
                (Some(op), Value::scalar(if ty.is_vector() { ty.scalar } else { Scalar::Int }, 1))
            }
            _ => unreachable!("it changes a place"),
        };
        let old = if op.is_some() { self.value(item, target)? } else { right };
        let new = match op {
            None => right,
            Some(op) if expr.ty.element().is_some() => {
                let elements = if op == Binary::Add { right.integer(0) } else { -right.integer(0) };
                Address::from_value(&old).moved(elements * element_bytes(target))?.to_value()
            }
            Some(op) => self.arithmetic.binary(op, &old, &right)?,
        };
        let new = self.arithmetic.cast(&new, ty)?;
        self.write_to(item, target, &new)?;
        Ok(if matches!(expr.op, Op::Increment { is_prefix: false, .. }) { old } else { new })
    }

    /// The place of a compound assignment is worked out twice, so it must change nothing. See `is_well_formed`.
    fn write_to(&mut self, item: usize, target: &Expr, value: &Value) -> Defined<()> {
        let Op::Swizzle(swizzle) = &target.op else {
            let address = self.place(item, target)?;
            return self.write(item, address, value);
        };
        // Compilers write some lanes by loading and storing the whole vector.
        let address = self.place(item, &target.operands[0])?;
        let mut whole = self.read(item, address, target.operands[0].numeric())?;
        swizzle.lanes.iter().enumerate().for_each(|(from, to)| whole.lanes[*to] = value.lanes[from]);
        self.write(item, address, &whole)
    }

    fn query(&self, item: usize, query: Query, dimension: usize) -> Defined<Value> {
        let launch = &self.program.launch;
        let is_global = matches!(query, Query::GlobalId | Query::GlobalSize | Query::GlobalOffset);
        require(is_global || launch.local.is_some(), Reason::Divergence)?;
        let shape = launch.group_shape();
        let coordinate =
            |index: usize, sides: [usize; 3]| index / sides[..dimension].iter().product::<usize>() % sides[dimension];
        let (local, group) = (coordinate(item, shape), coordinate(item / self.group_items, launch.groups));
        let answer = match query {
            Query::GlobalId => launch.offset[dimension] + group * shape[dimension] + local,
            Query::GlobalSize => launch.global()[dimension],
            Query::GlobalOffset => launch.offset[dimension],
            Query::LocalId => local,
            Query::LocalSize => shape[dimension],
            Query::GroupId => group,
            Query::NumGroups => launch.groups[dimension],
        };
        Ok(Value::scalar(Scalar::Size, answer as u64))
    }
}
