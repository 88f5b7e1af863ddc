//! A function at one type and vector width.

use super::function::{Family, Function, Kind, Operand};
use super::table;
use crate::pixels::Depth::{self, *};
use crate::plan::{DeviceInfo, Skip};
use crate::problem::{Problem, require};

#[derive(Clone, Copy)]
pub struct Overload {
    pub function: &'static Function,
    pub depth: Depth,
    pub lanes: usize,
}

/// The type of an argument or result.
#[derive(Clone, Copy)]
pub struct Vector {
    pub depth: Depth,
    pub lanes: usize,
}

impl Overload {
    pub fn find(name: &str, depth: Depth, lanes: usize) -> Result<Self, Problem> {
        let function = table::find(name).map_err(|why| Problem::at("function", why))?;
        let types = || function.types.iter().map(|depth| depth.name()).collect::<Vec<_>>().join(", ");
        require!(function.types.contains(&depth), "type", "`{name}` takes {}, not {depth}", types());
        require!(function.widths.contains(&lanes), "lanes", "`{name}` takes {:?} lanes, not {lanes}", function.widths);
        Ok(Overload { function, depth, lanes })
    }

    pub fn arguments(self) -> impl Iterator<Item = Vector> {
        self.function.arguments.iter().map(move |operand| self.vector(*operand))
    }

    pub fn result(self) -> Vector {
        self.vector(self.function.result)
    }

    fn vector(self, operand: Operand) -> Vector {
        let size = self.depth.bytes().ilog2() as usize;
        let signed = [I8, I16, I32, I64];
        let unsigned = [U8, U16, U32, U64];
        let depth = match operand.kind {
            Kind::Same => self.depth,
            Kind::Answer if self.lanes == 1 => I32,
            Kind::Signed | Kind::Answer => signed[size],
            Kind::Unsigned => unsigned[size],
            Kind::Wider if self.depth.is_signed() => signed[size + 1],
            Kind::Wider => unsigned[size + 1],
            Kind::Fixed(depth) => depth,
        };
        Vector { depth, lanes: operand.lanes.unwrap_or(self.lanes) }
    }

    pub fn uses(self, depth: Depth) -> bool {
        self.result().depth == depth || self.arguments().any(|argument| argument.depth == depth)
    }

    /// Every device can load and store halves. Only some can compute with them.
    pub fn only_stores_halves(self) -> bool {
        self.function.family == Family::Storage && self.depth != F16
    }

    pub fn needs_fp16(self) -> bool {
        self.uses(F16) && !self.only_stores_halves()
    }

    pub fn check_types(self, device: &DeviceInfo) -> Result<(), Skip> {
        if self.uses(F64) && !device.fp64 {
            return Err(Skip::lacking("fp64"));
        }
        if self.needs_fp16() && !device.has_extension("cl_khr_fp16") {
            return Err(Skip::optional("the device has no fp16").for_lack_of("cl_khr_fp16"));
        }
        if (self.uses(I64) || self.uses(U64)) && !device.has_int64() {
            return Err(Skip::optional("the device has no 64-bit integers"));
        }
        Ok(())
    }
}
