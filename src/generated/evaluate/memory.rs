//! Memory as bytes, with the checks for bounds, unset values and races.

use super::Machine;
use super::value::{Defined, Reason, Value, require};
use crate::generated::tree::{Atomic, Numeric, Scalar, Space, VariableId};

/// A byte, and what may be read from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Byte {
    pub bits: u8,
    pub kind: ByteKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ByteKind {
    #[default]
    Unset,
    Set,
    /// Part of a zero or a NaN of this type, whose bits are not certain. It can be read only as that type.
    Vague(Scalar),
}

impl Byte {
    pub fn set(bits: u8) -> Byte {
        Byte { bits, kind: ByteKind::Set }
    }
}

pub fn decode(bytes: &[Byte], ty: Numeric) -> Defined<Value> {
    let size = ty.scalar.bytes();
    Value::from_fn(ty, |lane| {
        let mut bits = 0;
        for byte in bytes[lane * size..][..size].iter().rev() {
            match byte.kind {
                ByteKind::Unset => return Err(Reason::Unset.into()),
                ByteKind::Vague(scalar) if scalar != ty.scalar => return Err(Reason::VagueFloat.into()),
                _ => bits = bits << 8 | u64::from(byte.bits),
            }
        }
        if !ty.is_float() {
            return Ok(bits);
        }
        let number = ty.scalar.depth().decode(bits);
        // A NaN that was made from an integer may be a signalling one.
        require(!number.is_nan() || bytes[lane * size].kind != ByteKind::Set, Reason::VagueFloat)?;
        Ok(number.to_bits())
    })
}

pub fn encode(value: &Value, bytes: &mut [Byte]) {
    let scalar = value.ty.scalar;
    for (lane, bytes) in bytes.chunks_mut(scalar.bytes()).take(value.ty.lanes).enumerate() {
        let (mut bits, mut kind) = (value.lanes[lane], ByteKind::Set);
        if scalar.is_float() {
            let number = value.float(lane);
            bits = scalar.depth().encode(if number.is_nan() { f64::NAN } else { number + 0.0 });
            if number == 0.0 || number.is_nan() {
                kind = ByteKind::Vague(scalar);
            }
        }
        for (byte, bits) in bytes.iter_mut().zip(bits.to_le_bytes()) {
            *byte = Byte { bits, kind };
        }
    }
}

/// A place in a variable, with the bounds of the array or object that it may move within.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address {
    pub variable: VariableId,
    pub offset: usize,
    pub start: usize,
    pub end: usize,
}

impl Address {
    /// The object of `size` bytes that lies `by` bytes on. No pointer can leave it.
    pub fn part(self, by: usize, size: usize) -> Defined<Address> {
        let offset = self.offset + by;
        require(offset + size <= self.end, Reason::OutOfBounds)?;
        Ok(Address { offset, start: offset, end: offset + size, ..self })
    }

    /// As in C, it may end up one past the last element.
    pub fn moved(self, bytes: i128) -> Defined<Address> {
        let offset = self.offset as i128 + bytes;
        require((self.start as i128..=self.end as i128).contains(&offset), Reason::OutOfBounds)?;
        Ok(Address { offset: offset as usize, ..self })
    }

    pub fn to_value(self) -> Value {
        let parts = [self.variable, self.offset, self.start, self.end];
        let parts = parts.map(|part| u16::try_from(part).expect("no variable has 64 KiB"));
        Value::scalar(Scalar::Ulong, bytemuck::cast(parts))
    }

    pub fn from_value(value: &Value) -> Address {
        let [variable, offset, start, end] = bytemuck::cast::<u64, [u16; 4]>(value.lanes[0]).map(usize::from);
        Address { variable, offset, start, end }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Access {
    #[default]
    None,
    Read,
    /// Its result is not used, so it commutes with others of this family.
    Atomic(Atomic),
    Write,
    /// A write by an asynchronous copy, which belongs to no item.
    Copy,
}

/// Who has touched a byte, and how.
#[derive(Clone, Copy, Default)]
struct Users {
    /// An item or a group, or `SEVERAL`.
    who: u16,
    access: Access,
}

const SEVERAL: u16 = u16::MAX;

impl Users {
    fn add(&mut self, who: usize, access: Access) -> Defined<()> {
        if self.access == Access::None {
            *self = Users { who: who as u16, access };
        } else if self.who == who as u16 {
            self.access = if self.access == access { access } else { Access::Write };
        } else {
            require(self.access == access && access != Access::Write, Reason::Race)?;
            self.who = SEVERAL;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct History {
    /// How many barriers its group had passed at the last access.
    barriers: u16,
    /// Since that barrier.
    items: Users,
    /// Nothing orders two groups, so this covers the whole launch.
    groups: Users,
}

/// All the variables of one space, for one item, one group or the launch.
#[derive(Clone, Default)]
pub struct Memory {
    pub bytes: Vec<Byte>,
    history: Vec<History>,
}

impl Machine<'_> {
    pub(super) fn address_of(&self, variable: VariableId) -> Address {
        Address { variable, offset: 0, start: 0, end: self.program.variables[variable].ty.bytes() }
    }

    /// The bytes at `address`, once it is certain that `item` may access them in this way.
    pub(super) fn bytes(&mut self, item: usize, address: Address, size: usize, access: Access) -> Defined<&mut [Byte]> {
        require(address.offset + size <= address.end, Reason::OutOfBounds)?;
        let variable = &self.program.variables[address.variable];
        let range = variable.offset + address.offset..variable.offset + address.offset + size;
        let state = &mut *self.state;
        if variable.space == Space::Private {
            return Ok(grown(&mut state.items[item].private, range));
        }
        let group = item / self.group_items;
        let (memory, barriers) = match variable.space {
            Space::Local => {
                let group = &mut state.groups[group];
                (&mut group.local, group.local_barriers)
            }
            Space::Global => (&mut state.global, state.groups[group].global_barriers),
            _ => (&mut state.constant, 0),
        };
        if access != Access::None && variable.space != Space::Constant && !variable.is_const {
            for history in grown(&mut memory.history, range.clone()) {
                if history.barriers != barriers {
                    *history = History { barriers, items: Users::default(), ..*history };
                }
                match access {
                    Access::Copy if history.items.access != Access::None => return Err(Reason::Race.into()),
                    Access::Copy => history.items = Users { who: SEVERAL, access: Access::Write },
                    _ => history.items.add(item, access)?,
                }
                history.groups.add(group, access)?;
            }
        }
        Ok(grown(&mut memory.bytes, range))
    }

    pub(super) fn read(&mut self, item: usize, address: Address, ty: Numeric) -> Defined<Value> {
        let value = decode(self.bytes(item, address, ty.bytes(), Access::Read)?, ty)?;
        self.checked(value)
    }

    /// Bits that were not written as a float may be none that a device can be trusted with.
    pub(super) fn checked(&self, value: Value) -> Defined<Value> {
        for lane in (0..value.ty.lanes).filter(|_| value.ty.is_float()) {
            self.arithmetic.float_lane(value.ty.scalar, value.float(lane))?;
        }
        Ok(value)
    }

    pub(super) fn write(&mut self, item: usize, address: Address, value: &Value) -> Defined<()> {
        let bytes = self.bytes(item, address, value.ty.bytes(), Access::Write)?;
        if value.ty.lanes == 3 {
            bytes.fill(Byte::default());
        }
        encode(value, bytes);
        Ok(())
    }
}

#[inline]
fn grown<T: Clone + Default>(values: &mut Vec<T>, range: std::ops::Range<usize>) -> &mut [T] {
    if values.len() < range.end {
        values.resize(range.end, T::default());
    }
    &mut values[range]
}
